# The libraries that Cohort builds on.

find_package(Threads REQUIRED)
if(WIN32)
  add_subdirectory(packaging/windows/libraries EXCLUDE_FROM_ALL)
else()
  include(packaging/linux/libraries.cmake)
endif()

include(packaging/cmake/imgui_version.cmake)
get_target_property(imgui_headers PkgConfig::imgui INTERFACE_INCLUDE_DIRECTORIES)
require_supported_imgui(${imgui_headers})

file(GLOB backends ${IMGUI_BACKENDS}/imgui_impl_sdl.cpp ${IMGUI_BACKENDS}/imgui_impl_sdl2.cpp
     ${IMGUI_BACKENDS}/imgui_impl_sdlrenderer.cpp ${IMGUI_BACKENDS}/imgui_impl_sdlrenderer2.cpp)
add_library(imgui_backends STATIC EXCLUDE_FROM_ALL ${backends})
set_target_properties(imgui_backends PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(imgui_backends PRIVATE -w)
target_include_directories(imgui_backends SYSTEM PUBLIC ${IMGUI_BACKEND_HEADERS})
target_link_libraries(imgui_backends PUBLIC PkgConfig::imgui PkgConfig::stb SDL2::SDL2)
