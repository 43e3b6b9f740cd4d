# What a Linux install holds beside the game, and how CPack makes a .deb of it.

set(here ${CMAKE_CURRENT_LIST_DIR})
set(share ${CMAKE_INSTALL_DATADIR})
string(TIMESTAMP today %Y-%m-%d UTC)
configure_file(${here}/game.cohort.Cohort.metainfo.xml.in game.cohort.Cohort.metainfo.xml @ONLY)

install(FILES ${PROJECT_BINARY_DIR}/game.cohort.Cohort.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES ${here}/cohort.desktop DESTINATION ${share}/applications)
install(FILES packaging/cohort.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES ${here}/cohort.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
# No maintainer script enables it: running a public server is the owner's choice.
install(FILES ${here}/cohort-server.service DESTINATION lib/systemd/system)

# The tarball keeps its libraries there.
set_target_properties(cohort PROPERTIES INSTALL_RPATH $ORIGIN/../lib/cohort
                                        BUILD_WITH_INSTALL_RPATH ON)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME cohort)
set(CPACK_PACKAGE_CONTACT "The Cohort authors <cohort@example.org>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "real-time strategy game for friends")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Gather, build and advance through the ages, against scripted opponents or
against friends on a LAN or the internet. Every match is recorded as it runs,
so it can be continued after a crash, watched again and taken over.

The package includes the optional lobby and relay server, which is not
started unless cohort-server.service is enabled.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-mplus, fonts-vlgothic, fonts-vollkorn")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${here}/debian_policy.cmake)
include(CPack)
