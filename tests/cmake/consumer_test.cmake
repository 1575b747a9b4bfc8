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
      -DCMAKE_CXX_COMPILER=${our_CMAKE_CXX_COMPILER} -DCMAKE_EXPORT_COMPILE_COMMANDS=ON ${ARGN})
endfunction()

function(expect_gain folder gain)
  configure(${folder} -DGAIN=${gain} ${ARGN})
  run(${CMAKE_COMMAND} --build ${folder})
  set(built "${output}" PARENT_SCOPE)
  run(${folder}/app)
  if(NOT output STREQUAL "${gain}\n")
    message(FATAL_ERROR "Expected the embedded gain ${gain}, got ${output}")
  endif()
endfunction()

function(expect_import when)
  if(NOT built MATCHES "Importing gain")
    message(FATAL_ERROR "There was no import ${when}:\n${built}")
  endif()
endfunction()

load_cache(${BUILD} READ_WITH_PREFIX our_ CMAKE_GENERATOR CMAKE_CXX_COMPILER hwy_DIR xsimd_DIR)
file(REMOVE_RECURSE ${SCRATCH})

run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${SCRATCH}/installed)
file(RENAME ${SCRATCH}/installed "${SCRATCH}/moved here")
set(project "${SCRATCH}/from package")
file(WRITE ${project}/config.json "{}")
expect_gain(${project} 1.5 "-DCMAKE_PREFIX_PATH=${SCRATCH}/moved here" -DFETCHCONTENT_FULLY_DISCONNECTED=ON
            -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON -DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON)
expect_gain(${project} 2.5) # New weights of the same shape reach the program.
if(our_CMAKE_GENERATOR MATCHES Ninja AND built MATCHES "main\\.cpp")
  message(FATAL_ERROR "New weights of the same shape rebuilt the model:\n${built}")
endif()

# An import that did not finish is repeated, even once its command and its inputs are as they were before.
configure(${project} -DPRECISION=unknown)
execute_process(COMMAND ${CMAKE_COMMAND} --build ${project} OUTPUT_QUIET ERROR_QUIET)
expect_gain(${project} 2.5 -DPRECISION=f32)
expect_import("after one that failed")

file(WRITE ${project}/config.json "{ }")
expect_gain(${project} 2.5)
expect_import("after a change to config.json")

if(EXISTS ${our_hwy_DIR}/../../../conda-meta) # A system's packages may have no licence texts to find.
  set(licenses "${SCRATCH}/moved here/share/doc/ingot/licenses")
  file(READ ${licenses}/THIRD-PARTY.txt notice)
  if(NOT EXISTS ${licenses}/libhwy/LICENSE OR notice MATCHES "lib[^\n]*: MISSING")
    message(FATAL_ERROR "A licence text is missing:\n${notice}")
  endif()
endif()

expect_gain(${SCRATCH}/from_checkout 3.5 -DCHECKOUT=${SOURCE} -DINGOT_IMPORTER=${BUILD}/bin/ingot
            -Dhwy_DIR=${our_hwy_DIR} -Dxsimd_DIR=${our_xsimd_DIR})
file(READ ${SCRATCH}/from_checkout/compile_commands.json commands)
if(commands MATCHES " (-W[a-z]+|-O2) ")
  message(FATAL_ERROR "A consumer got ingot's flag ${CMAKE_MATCH_1}")
endif()
