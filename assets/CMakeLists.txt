# The reader of baked sprites, the baker, and the step that runs it.
cohort_library(cohort_sprites FOLDERS sprites USES PkgConfig::stb PkgConfig::xxhash tl::expected)
cohort_library(cohort_baker FOLDERS baker/geometry baker/tracing baker/sheets
               USES cohort_sprites Threads::Threads)
cohort_library(cohort_models FOLDERS models USES cohort_baker)
# Models are long lists of calls that run for a moment: optimising them harder only slows the build.
optimise_at(-O1 cohort_models)
cohort_library(cohort_sounds FOLDERS sounds USES cohort_baker)
add_executable(baker EXCLUDE_FROM_ALL baker_main.cpp)
target_link_libraries(baker PRIVATE cohort_models cohort_sounds)
set_target_properties(baker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                       UNITY_BUILD OFF)

# Every preset shares one optimised baker and one folder of sheets.
set(baked ${PROJECT_SOURCE_DIR}/build/baked)
file(GLOB_RECURSE baker_sources CONFIGURE_DEPENDS sprites/*pp baker/*pp models/*pp sounds/*pp)
list(APPEND baker_sources baker_main.cpp)
add_custom_command(
  OUTPUT ${baked}/stamp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/bake.cmake
  DEPENDS ${baker_sources} bake.cmake
  COMMENT "Baking sprites and sounds"
  USES_TERMINAL VERBATIM)
add_custom_target(baked_assets DEPENDS ${baked}/stamp)

# Each translation is compiled beside the sheets.
find_program(MSGFMT msgfmt REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(GLOB translations CONFIGURE_DEPENDS languages/*.po)
foreach(source IN LISTS translations)
  cmake_path(GET source STEM code)
  list(APPEND catalogues ${baked}/languages/${code}.mo)
  add_custom_command(
    OUTPUT ${baked}/languages/${code}.mo
    COMMAND ${CMAKE_COMMAND} -E make_directory ${baked}/languages
    COMMAND ${MSGFMT} --no-hash -o ${baked}/languages/${code}.mo ${source}
    DEPENDS ${source}
    COMMENT "Compiling the translation ${code}"
    VERBATIM)
endforeach()
add_custom_target(catalogues DEPENDS ${catalogues})
add_dependencies(baked_assets catalogues)

install(DIRECTORY ${baked} DESTINATION ${COHORT_INSTALL_ASSETS}
        FILES_MATCHING PATTERN *.sheet PATTERN *.mo PATTERN *.wav)
install(DIRECTORY rules ai scenarios DESTINATION ${COHORT_INSTALL_ASSETS} PATTERN ".*" EXCLUDE)
