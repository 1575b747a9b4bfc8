# Runs while ingot is installed. Copies the shared libraries of PROGRAM that are not the system's to LIBRARIES, and to
# LICENSES the licence texts of those and of DEPENDENCIES, with a list of them. install.cmake sets the variables.
cmake_policy(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
cmake_path(ABSOLUTE_PATH LIBRARIES BASE_DIRECTORY ${prefix})
cmake_path(ABSOLUTE_PATH LICENSES BASE_DIRECTORY ${prefix})

# Installs what <pattern>... match as the licence of <name>, and adds a line to `notice`.
macro(credit name description)
  file(GLOB texts ${ARGN})
  if(texts)
    file(INSTALL ${texts} DESTINATION ${LICENSES}/${name} MESSAGE_NEVER)
    list(APPEND notice "${name}: ${description}")
  else()
    message(WARNING "ingot: found no licence text for ${name}. To pass this on, put it in ${BUILD}/_deps/licenses/${name}.")
    list(APPEND notice "${name}: MISSING")
  endif()
endmacro()

# A conda prefix has a record of each package, which names the folder that holds its licence and its recipe.
function(credit_conda_package record)
  file(READ ${record} json)
  foreach(key name version license url extracted_package_dir)
    string(JSON ${key} ERROR_VARIABLE absent GET "${json}" ${key})
  endforeach()
  set(package ${extracted_package_dir})
  string(REGEX REPLACE "//[^/]*@" // url "${url}") # Not a mirror's password,
  string(REGEX REPLACE "/t/[^/]*/" / url "${url}") # nor its token.
  credit(${name} "${version}, ${license}, ${url}" ${package}/info/licenses/* ${package}/share/licenses/*/*
         ${BUILD}/_deps/licenses/${name}/*)
  if(license MATCHES GPL AND EXISTS ${package}/info/recipe) # It names the source, and holds any patches.
    file(INSTALL ${package}/info/recipe DESTINATION ${LICENSES}/${name} MESSAGE_NEVER)
  endif()
  if(license MATCHES "^GPL-3") # GCC's libraries come with their exception alone.
    credit(GPL-3 "the text of that licence" /usr/share/common-licenses/GPL-3 ${BUILD}/_deps/licenses/GPL-3/*)
  endif()
  set(notice "${notice}" PARENT_SCOPE)
endfunction()

function(find_conda_record library variable)
  cmake_path(GET library PARENT_PATH folder)
  cmake_path(GET library FILENAME name)
  file(GLOB records ${folder}/../conda-meta/*.json)
  foreach(record IN LISTS records)
    file(READ ${record} json)
    string(FIND "${json}" "\"lib/${name}\"" position)
    if(position GREATER -1)
      cmake_path(NORMAL_PATH record)
      set(${variable} ${record} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  set(${variable} "" PARENT_SCOPE)
endfunction()

set(notice "")
set(conda_records "")
foreach(name IN LISTS DEPENDENCIES)
  _ingot_read_declaration(${name})
  string(REGEX REPLACE "=.*" "" package ${its_CONDA})
  set(patterns ${BUILD}/_deps/conda ${PREFIXES})
  list(TRANSFORM patterns APPEND /conda-meta/${package}-[0-9]*.json)
  file(GLOB records ${patterns})
  if(records AND NOT EXISTS ${BUILD}/_deps/licenses/${name})
    list(APPEND conda_records ${records})
  else()
    list(GET its_GITHUB 0 repository)
    credit(${name} https://github.com/${repository} ${BUILD}/_deps/licenses/${name}/*)
  endif()
endforeach()

if(PROGRAM)
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${PROGRAM} RESOLVED_DEPENDENCIES_VAR libraries
       POST_EXCLUDE_REGEXES "^/(usr/)?lib")
  foreach(library IN LISTS libraries)
    file(INSTALL ${library} DESTINATION ${LIBRARIES} TYPE SHARED_LIBRARY FOLLOW_SYMLINK_CHAIN MESSAGE_NEVER)
    find_conda_record(${library} record)
    list(APPEND conda_records ${record})
    if(NOT record AND NOT library MATCHES "/_deps/built/") # What was built here is among DEPENDENCIES.
      cmake_path(GET library STEM name)
      credit(${name} "a shared library" ${BUILD}/_deps/licenses/${name}/*)
    endif()
  endforeach()
endif()

list(REMOVE_DUPLICATES conda_records)
foreach(record IN LISTS conda_records)
  credit_conda_package(${record})
endforeach()
list(REMOVE_DUPLICATES notice)
list(SORT notice)
list(JOIN notice "\n" notice)
file(WRITE ${BUILD}/package/THIRD-PARTY.txt
     "Code by others that comes with ingot. The folder of each name holds its licence.\n"
     "Highway and xsimd serve the headers; all else serves only the ingot program.\n\n${notice}\n")
file(INSTALL ${BUILD}/package/THIRD-PARTY.txt DESTINATION ${LICENSES})
