# Debian has no MinGW builds of the libraries, so they are compiled here from its source packages,
# under the target names that the system's copies have.
enable_language(C)
include(ExternalProject)

set(sources ${PROJECT_SOURCE_DIR}/build/sources)
execute_process(COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/../fetch-sources ${sources}
                COMMAND_ERROR_IS_FATAL ANY)

set_directory_properties(PROPERTIES COMPILE_OPTIONS "-w;${COHORT_RELATIVE_PATHS}")
set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
set(CMAKE_C_FLAGS_RELEASE -O2)
set(CMAKE_UNITY_BUILD OFF)

# bundle(ALIAS HEADERS folder... SOURCES pattern... USES library...)
function(bundle alias)
  cmake_parse_arguments(arg "" "" "HEADERS;SOURCES;USES" ${ARGN})
  string(MAKE_C_IDENTIFIER bundled_${alias} name)
  set(scope INTERFACE)
  if(arg_SOURCES)
    file(GLOB files ${arg_SOURCES})
    add_library(${name} STATIC ${files})
    set(scope PUBLIC)
  else()
    add_library(${name} INTERFACE)
  endif()
  target_include_directories(${name} SYSTEM ${scope} ${arg_HEADERS})
  target_link_libraries(${name} ${scope} ${arg_USES})
  add_library(${alias} ALIAS ${name})
  set(bundled ${name} PARENT_SCOPE)
endfunction()

# Libraries that are all headers are the same for every system. They are copied, since the rest of
# /usr/include must stay out of sight.
set(headers ${CMAKE_CURRENT_BINARY_DIR}/include)
foreach(entry CLI fmt nlohmann stb tl toml++ xxhash.h)
  file(COPY /usr/include/${entry} DESTINATION ${headers})
endforeach()
foreach(alias CLI11::CLI11 nlohmann_json::nlohmann_json tl::expected)
  bundle(${alias} HEADERS ${headers})
endforeach()
bundle(fmt::fmt HEADERS ${headers})
target_compile_definitions(${bundled} INTERFACE FMT_HEADER_ONLY)
bundle(tomlplusplus::tomlplusplus HEADERS ${headers} SOURCES toml.cpp)
target_compile_definitions(${bundled} PUBLIC TOML_HEADER_ONLY=0)
bundle(PkgConfig::xxhash HEADERS ${headers} SOURCES xxhash.cpp)
bundle(PkgConfig::stb HEADERS ${headers}/stb SOURCES stb.cpp)

set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
foreach(option SHARED TEST JOYSTICK HAPTIC HIDAPI SENSOR POWER VULKAN OPENGLES CCACHE)
  set(SDL_${option} OFF CACHE BOOL "" FORCE)
endforeach()
set(SDL2_DISABLE_INSTALL ON)
set(SDL2_DISABLE_SDL2MAIN ON)
add_subdirectory(${sources}/libsdl2 sdl2 EXCLUDE_FROM_ALL SYSTEM)
target_compile_definitions(SDL2-static INTERFACE SDL_MAIN_HANDLED)

set(net ${sources}/libsdl2-net)
bundle(SDL2_net::SDL2_net HEADERS ${net} SOURCES ${net}/SDLnet*.c USES SDL2::SDL2 ws2_32 iphlpapi)

set(mixer ${sources}/libsdl2-mixer)
bundle(SDL2_mixer::SDL2_mixer HEADERS ${mixer}/include USES SDL2::SDL2
       SOURCES ${mixer}/src/*.c ${mixer}/src/codecs/*.c)
target_include_directories(${bundled} PRIVATE ${mixer}/src ${mixer}/src/codecs)
target_compile_definitions(${bundled} PRIVATE MUSIC_WAV)

set(imgui ${sources}/imgui)
bundle(PkgConfig::imgui HEADERS ${imgui} ${imgui}/misc/cpp
       SOURCES ${imgui}/imgui*.cpp ${imgui}/misc/cpp/*.cpp)
set(IMGUI_BACKENDS ${imgui}/backends PARENT_SCOPE)
set(IMGUI_BACKEND_HEADERS ${imgui}/backends PARENT_SCOPE)

set(zstd ${sources}/libzstd/lib)
bundle(PkgConfig::zstd HEADERS ${zstd}
       SOURCES ${zstd}/common/*.c ${zstd}/compress/*.c ${zstd}/decompress/*.c)
target_compile_definitions(${bundled} PRIVATE ZSTD_DISABLE_ASM)

# As C++, like Debian's lua5.4-c++, so that errors unwind.
file(GLOB lua ${sources}/lua5.4/src/*.c)
list(FILTER lua EXCLUDE REGEX "/luac?\\.c$")
set_source_files_properties(${lua} PROPERTIES LANGUAGE CXX)
bundle(PkgConfig::lua HEADERS ${sources}/lua5.4/src SOURCES ${lua})

foreach(option BUILD_SHARED BUILD_TESTS BUILD_SAMPLE)
  set(UPNPC_${option} OFF)
endforeach()
set(UPNPC_NO_INSTALL ON)
add_subdirectory(${sources}/miniupnpc miniupnpc EXCLUDE_FROM_ALL SYSTEM)
file(COPY ${sources}/miniupnpc/include/ DESTINATION ${headers}/miniupnpc)
bundle(PkgConfig::miniupnpc HEADERS ${headers} USES libminiupnpc-static)

set(sodium ${CMAKE_CURRENT_BINARY_DIR}/sodium)
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
ExternalProject_Add(
  sodium_build
  URL ${sources}/libsodium
  PREFIX ${sodium}
  PATCH_COMMAND autoreconf --force --install
  CONFIGURE_COMMAND <SOURCE_DIR>/configure --host=x86_64-w64-mingw32 --prefix=${sodium}
                    --disable-shared --disable-ssp --disable-dependency-tracking
                    CC=${CMAKE_C_COMPILER} "CFLAGS=-O2 -ffile-prefix-map=${sodium}/="
  BUILD_COMMAND make -C src -j${cores}
  INSTALL_COMMAND make -C src install
  BUILD_BYPRODUCTS ${sodium}/lib/libsodium.a
  LOG_PATCH ON LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON LOG_OUTPUT_ON_FAILURE ON)
bundle(PkgConfig::sodium HEADERS ${sodium}/include USES ${sodium}/lib/libsodium.a)
target_compile_definitions(${bundled} INTERFACE SODIUM_STATIC)
add_dependencies(${bundled} sodium_build)
