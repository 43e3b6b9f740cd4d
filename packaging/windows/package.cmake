# The program's icon, manifest and version. The name in the firewall's question comes from here.

set(icon ${PROJECT_BINARY_DIR}/cohort.ico)
set(drawing ${PROJECT_SOURCE_DIR}/packaging/cohort.svg)
set(pictures "")
foreach(side 16 32 48 256)
  list(APPEND pictures ${PROJECT_BINARY_DIR}/icon-${side}.png)
  execute_process(COMMAND rsvg-convert --width ${side} --output ${PROJECT_BINARY_DIR}/icon-${side}.png
                          ${drawing} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
execute_process(COMMAND icotool --create --output ${icon} ${pictures} COMMAND_ERROR_IS_FATAL ANY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${drawing})

configure_file(${CMAKE_CURRENT_LIST_DIR}/cohort.rc.in cohort.rc @ONLY)
target_sources(cohort PRIVATE ${PROJECT_BINARY_DIR}/cohort.rc)
