# The libraries that Cohort builds on, all from the system.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
foreach(package SDL2 SDL2_net SDL2_mixer tomlplusplus CLI11 fmt nlohmann_json tl-expected)
  find_package(${package} CONFIG REQUIRED)
endforeach()
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(miniupnpc REQUIRED IMPORTED_TARGET miniupnpc)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
# The C++ build of Lua raises errors as exceptions, so destructors run.
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)

# Debian ships ImGui's back ends as example sources. Slim systems strip those, and there
# packaging/install-dependencies unpacks them under build/.
find_path(IMGUI_BACKENDS NAMES imgui_impl_sdl.cpp imgui_impl_sdl2.cpp REQUIRED NO_DEFAULT_PATH
          PATHS /usr/share/doc/libimgui-dev/examples/backends
                ${PROJECT_SOURCE_DIR}/build/imgui/usr/share/doc/libimgui-dev/examples/backends)
file(GLOB backends ${IMGUI_BACKENDS}/imgui_impl_sdl.cpp ${IMGUI_BACKENDS}/imgui_impl_sdl2.cpp
     ${IMGUI_BACKENDS}/imgui_impl_sdlrenderer.cpp ${IMGUI_BACKENDS}/imgui_impl_sdlrenderer2.cpp)
add_library(imgui_backends STATIC EXCLUDE_FROM_ALL ${backends})
set_target_properties(imgui_backends PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(imgui_backends PRIVATE -w)
list(TRANSFORM imgui_INCLUDE_DIRS APPEND /backends OUTPUT_VARIABLE backend_headers)
list(FILTER backend_headers INCLUDE REGEX imgui)
target_include_directories(imgui_backends SYSTEM PUBLIC ${backend_headers})
target_link_libraries(imgui_backends PUBLIC PkgConfig::imgui PkgConfig::stb SDL2::SDL2)
