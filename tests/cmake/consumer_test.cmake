# Builds and runs consumer/, on an installed ingot that was then moved, and on the checkout.
cmake_minimum_required(VERSION 3.25)

function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output ERROR_VARIABLE output RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGN}\n${output}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(configure folder)
  run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/consumer -B ${folder} -G ${our_CMAKE_GENERATOR}
      -DCMAKE_CXX_COMPILER=${our_CMAKE_CXX_COMPILER} -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
      -Dhwy_DIR=${our_hwy_DIR} -Dxsimd_DIR=${our_xsimd_DIR} ${ARGN})
endfunction()

function(expect_gain folder gain)
  configure(${folder} -DGAIN=${gain} ${ARGN})
  run(${CMAKE_COMMAND} --build ${folder})
  run(${folder}/app)
  if(NOT output STREQUAL "${gain}\n")
    message(FATAL_ERROR "Expected the embedded gain ${gain}, got ${output}")
  endif()
endfunction()

load_cache(${BUILD} READ_WITH_PREFIX our_ CMAKE_GENERATOR CMAKE_CXX_COMPILER hwy_DIR xsimd_DIR)
file(REMOVE_RECURSE ${SCRATCH})

run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${SCRATCH}/installed)
file(RENAME ${SCRATCH}/installed "${SCRATCH}/moved here")
expect_gain("${SCRATCH}/from package" 1.5 "-DCMAKE_PREFIX_PATH=${SCRATCH}/moved here")
expect_gain("${SCRATCH}/from package" 2.5) # New weights of the same shape reach the program.

expect_gain(${SCRATCH}/from_checkout 3.5 -DCHECKOUT=${SOURCE} -DINGOT_IMPORTER=${BUILD}/bin/ingot)
file(READ ${SCRATCH}/from_checkout/compile_commands.json commands)
if(commands MATCHES " (-W[a-z]+|-O2) ")
  message(FATAL_ERROR "A consumer got ingot's flag ${CMAKE_MATCH_1}")
endif()
