# Reading the standard library's headers takes longer than compiling many a folder, so they are
# compiled once. g++ optimises code as it did the precompiled header, whatever the flags say, so
# each level of optimisation has its own.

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

# For code with no hot loop. Optimising it fully would cost more time than it ever gives back, above
# all when it is instrumented.
set(light_optimisation "")
if(COHORT_SANITIZE)
  set(light_optimisation -O0)
elseif(CMAKE_BUILD_TYPE STREQUAL Release)
  set(light_optimisation -O1)
endif()
precompile(light_headers ${COHORT_COMMON_HEADERS} <fmt/format.h> <tl/expected.hpp>)
target_compile_options(light_headers PRIVATE ${light_optimisation})
target_link_libraries(light_headers PRIVATE fmt::fmt tl::expected)

function(optimise_lightly)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE ${light_optimisation})
    target_precompile_headers(${target} REUSE_FROM light_headers)
  endforeach()
endfunction()

# For a target that no precompiled header fits.
function(optimise_at level target)
  target_compile_options(${target} PRIVATE ${level})
  set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endfunction()
