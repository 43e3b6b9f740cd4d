# CPack runs this on the staged files, to add what Debian's policy asks of a package.

set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)
set(doc ${usr}/share/doc/cohort)

execute_process(COMMAND date --rfc-email OUTPUT_VARIABLE now)
file(WRITE ${doc}/changelog "cohort (${CPACK_PACKAGE_VERSION}) stable; urgency=medium

  * Cohort ${CPACK_PACKAGE_VERSION}.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}")
file(RENAME ${doc}/LICENSE ${doc}/copyright)
# The manual links to it by this name.
file(CREATE_LINK copyright ${doc}/LICENSE SYMBOLIC)
execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/../licences ${doc}/licences
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND gzip -9n ${doc}/changelog ${usr}/share/man/man6/cohort.6
                COMMAND_ERROR_IS_FATAL ANY)
# Debian looks for games in /usr/games, which root and services do not have on their path.
file(MAKE_DIRECTORY ${usr}/games)
file(CREATE_LINK ../bin/cohort ${usr}/games/cohort SYMBOLIC)
execute_process(COMMAND chmod -R u=rwX,go=rX ${usr} COMMAND_ERROR_IS_FATAL ANY)
