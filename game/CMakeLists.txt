cohort_library(cohort_base FOLDERS base USES fmt::fmt tl::expected Threads::Threads)
if(WIN32)
  target_link_libraries(cohort_base PRIVATE winmm)
  # These bring in windows.h, whose macros would reach the files after them.
  set_source_files_properties(base/crash/windows_handlers.cpp base/system/windows.cpp
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
# By this a program in the build folder finds the assets, so that none holds a path of the build.
file(WRITE ${PROJECT_BINARY_DIR}/cohort-checkout.txt "${PROJECT_SOURCE_DIR}")
set_source_files_properties(base/version.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "COHORT_VERSION=\"${PROJECT_VERSION}\"")

cohort_library(cohort_content FOLDERS content
               USES cohort_engine cohort_base tomlplusplus::tomlplusplus SDL2::SDL2)
cohort_library(cohort_bots FOLDERS bots USES cohort_engine cohort_base PkgConfig::lua
                                             PkgConfig::sodium)
cohort_library(cohort_match FOLDERS records match
               USES cohort_content cohort_bots cohort_net cohort_socket nlohmann_json::nlohmann_json)
cohort_library(cohort_online FOLDERS online USES cohort_match)
cohort_library(cohort_render FOLDERS platform render
               USES cohort_content cohort_sprites imgui_backends)
cohort_library(cohort_ui FOLDERS audio ui USES cohort_render cohort_online SDL2_mixer::SDL2_mixer)
cohort_library(cohort_cli FOLDERS cli USES cohort_ui CLI11::CLI11)

# Optimising CLI11 would double the time of its build, to save microseconds at each start.
optimise_at(-O0 cohort_cli)
optimise_lightly(cohort_base cohort_content cohort_match cohort_online cohort_ui)

add_executable(cohort main.cpp)
target_link_libraries(cohort PRIVATE cohort_cli)
set_target_properties(cohort PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                        UNITY_BUILD OFF)
add_dependencies(cohort baked_assets)
install(TARGETS cohort)
