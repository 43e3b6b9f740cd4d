# Compiler settings for every target, and the helpers that make a target out of folders.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CCACHE ccache)
if(CCACHE)
  # With a base directory, two checkouts share their cache entries. The sloppiness is what ccache
  # asks for before it works with precompiled headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
                                  CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()
find_program(MOLD mold)
if(MOLD AND NOT CMAKE_CROSSCOMPILING)
  add_link_options(-fuse-ld=mold)
endif()
if(NOT WIN32)
  # So that a crash's backtrace names functions, in a stripped program too.
  add_link_options(-rdynamic)
endif()

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wformat=2 -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 raises these falsely inside std::string, std::vector and std::optional.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-stringop-overflow
                      -Wno-stringop-overread -Wno-array-bounds)
  # It spends less time collecting its own garbage with 512 MB to fill first.
  add_compile_options(--param=ggc-min-heapsize=524288)
  # In a unity build it takes each source file for a header.
  add_compile_options($<$<BOOL:${CMAKE_UNITY_BUILD}>:-Wno-subobject-linkage>)
endif()
if(CMAKE_BUILD_TYPE STREQUAL Release)
  # Packages are made of this build, and assertions name their files.
  set(COHORT_RELATIVE_PATHS "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/="
                            "-ffile-prefix-map=${PROJECT_BINARY_DIR}/=build/")
  add_compile_options(${COHORT_RELATIVE_PATHS})
endif()
if(COHORT_WERROR)
  add_compile_options(-Werror)
endif()
if(COHORT_SANITIZE)
  add_compile_options(-fsanitize=${COHORT_SANITIZE} -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS COHORT_SANITIZED)
  add_link_options(-fsanitize=${COHORT_SANITIZE})
endif()

# Gives `target` the sources. In a unity build each folder of a layer, such as game/base or
# game/ui/hud, is one translation unit together with its sub-folders.
function(cohort_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  target_precompile_headers(${target} REUSE_FROM common_headers)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(REGEX MATCH "^(game/ui|[^/]+)(/[^/]+)?" folder ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# cohort_library(NAME FOLDERS folder... USES library...): a library of all sources in the folders.
function(cohort_library name)
  cmake_parse_arguments(arg "" "" "FOLDERS;USES" ${ARGN})
  set(sources "")
  foreach(folder IN LISTS arg_FOLDERS)
    get_filename_component(folder ${folder} ABSOLUTE)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(APPEND sources ${found})
  endforeach()
  if(sources)
    add_library(${name} STATIC EXCLUDE_FROM_ALL)
    cohort_sources(${name} ${sources})
    target_link_libraries(${name} PUBLIC ${arg_USES})
  else()
    add_library(${name} INTERFACE)
    target_link_libraries(${name} INTERFACE ${arg_USES})
  endif()
endfunction()
