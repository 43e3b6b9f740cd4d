# The system's own libraries.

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
list(TRANSFORM imgui_INCLUDE_DIRS APPEND /backends OUTPUT_VARIABLE IMGUI_BACKEND_HEADERS)
list(FILTER IMGUI_BACKEND_HEADERS INCLUDE REGEX imgui)
