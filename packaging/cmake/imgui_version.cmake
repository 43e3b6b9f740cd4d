# Dear ImGui changes its interface and its behaviour from one release to the next, so the game is
# built only against those that game/platform/imgui_versions.hpp is written for.

# Stops unless the imgui.h in one of the folders is of such a release.
function(require_supported_imgui)
  find_file(header imgui.h PATHS ${ARGN} REQUIRED NO_CACHE NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  file(STRINGS ${header} line REGEX "^#define IMGUI_VERSION ")
  string(REGEX REPLACE "^[^\"]*\"([^\"]*)\".*" "\\1" version "${line}")
  if(NOT version MATCHES "^1\\.(86|90\\.1)$")
    message(FATAL_ERROR "Cohort does not support Dear ImGui ${version}, which is in ${header}. "
                        "It needs 1.86, as in Debian 12, or 1.90.1, as in Debian 13.")
  endif()
endfunction()
