# Reading the standard library's headers takes longer than compiling many a folder, so they are
# compiled once. A precompiled header serves only code that is optimised as it was.

set(COHORT_COMMON_HEADERS
    <algorithm> <array> <atomic> <bit> <chrono> <cmath> <condition_variable> <cstdint> <deque>
    <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional> <random> <ranges> <set>
    <span> <sstream> <string> <string_view> <thread> <tuple> <utility> <variant> <vector>)

# Some libraries ask for threads, and a precompiled header must agree with all who use it.
add_compile_options(-pthread)

# precompile(NAME HEADER...): a target whose precompiled headers others reuse.
function(precompile name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_precompile_headers(${name} PRIVATE ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # clang's names its own build folder, so it cannot come from the cache. Without a timestamp it
    # is the same each time, and what uses it can.
    set_target_properties(${name} PROPERTIES CXX_COMPILER_LAUNCHER "")
    target_compile_options(${name} PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
  endif()
endfunction()

precompile(common_headers ${COHORT_COMMON_HEADERS})
precompile(unoptimised_headers ${COHORT_COMMON_HEADERS})
target_compile_options(unoptimised_headers PRIVATE -O0)

function(cohort_unoptimised)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE -O0)
    target_precompile_headers(${target} REUSE_FROM unoptimised_headers)
  endforeach()
endfunction()
