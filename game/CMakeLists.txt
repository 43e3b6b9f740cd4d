cohort_library(cohort_support FOLDERS support USES fmt::fmt tl::expected)
if(WIN32)
  target_link_libraries(cohort_support PRIVATE winmm)
endif()
# By this a program in the build folder finds the assets, so that none holds a path of the build.
file(WRITE ${PROJECT_BINARY_DIR}/cohort-checkout.txt "${PROJECT_SOURCE_DIR}")
set_source_files_properties(support/version.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "COHORT_VERSION=\"${PROJECT_VERSION}\"")

cohort_library(cohort_data FOLDERS data USES cohort_engine cohort_support tomlplusplus::tomlplusplus)
cohort_library(cohort_bots FOLDERS bots USES cohort_engine cohort_support PkgConfig::lua
                                             PkgConfig::sodium)
cohort_library(cohort_match FOLDERS match online files replay
               USES cohort_data cohort_bots cohort_net cohort_socket nlohmann_json::nlohmann_json)
cohort_library(cohort_serve FOLDERS serve USES cohort_support cohort_socket)
cohort_library(cohort_render FOLDERS platform render
               USES cohort_data cohort_sprites imgui_backends)
cohort_library(cohort_ui FOLDERS widgets input hud overlay lab screens settings audio tutorial
                               viewer
               USES cohort_render cohort_match
                    SDL2_mixer::SDL2_mixer)
if(COHORT_SANITIZE)
  # Optimising instrumented code is slow, and the tests spend little time in these.
  foreach(library cohort_data cohort_match cohort_ui)
    target_compile_options(${library} PRIVATE -O0)
  endforeach()
endif()
cohort_library(cohort_cli FOLDERS cli USES cohort_ui cohort_serve CLI11::CLI11)
# Optimising CLI11 would double the time of its build, to save microseconds at each start.
target_compile_options(cohort_cli PRIVATE -O0)

add_executable(cohort main.cpp)
target_link_libraries(cohort PRIVATE cohort_cli)
set_target_properties(cohort PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                        UNITY_BUILD OFF)
add_dependencies(cohort baked_assets)
install(TARGETS cohort)
