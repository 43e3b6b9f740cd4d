# Builds the baker in ROOT/build/baker and runs it. It has a build of its own so that it is
# optimised, unsanitised and made for this machine, whichever build asks for the sprites.
cmake_minimum_required(VERSION 3.25)

set(folder ${ROOT}/build/baker)
file(LOCK ${folder} DIRECTORY)
if(NOT EXISTS ${folder}/build.ninja)
  foreach(variable CXXFLAGS LDFLAGS CMAKE_TOOLCHAIN_FILE PKG_CONFIG_LIBDIR)
    unset(ENV{${variable}})
  endforeach()
  execute_process(
    COMMAND ${CMAKE_COMMAND} -S ${ROOT} -B ${folder} -G Ninja -DCOHORT_TESTS=OFF
            -DCMAKE_UNITY_BUILD=ON -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
            -DCMAKE_BUILD_TYPE=Release "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -fno-math-errno"
    OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endif()
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
execute_process(COMMAND ${CMAKE_COMMAND} --build ${folder} --target baker --parallel ${cores}
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${folder}/baker bake ${ROOT}/build/baked COMMAND_ERROR_IS_FATAL ANY)
file(TOUCH ${ROOT}/build/baked/stamp)
