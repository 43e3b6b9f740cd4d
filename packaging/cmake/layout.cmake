# Where an install puts things. game/base/files/folders.cpp finds the assets by the same layout.

if(WIN32)
  set(CMAKE_INSTALL_BINDIR .)
  set(CMAKE_INSTALL_DOCDIR manual)
  set(COHORT_INSTALL_ASSETS data)
else()
  set(CMAKE_INSTALL_DOCDIR share/doc/cohort)
  set(COHORT_INSTALL_ASSETS share/cohort)
endif()
include(GNUInstallDirs)

install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
