# Runs before CPack makes an archive: one that lacks a licence text may not be passed on.
file(GLOB_RECURSE notice ${CPACK_TEMPORARY_DIRECTORY}/*/THIRD-PARTY.txt)
file(STRINGS ${notice} missing REGEX ": MISSING$")
if(missing)
  message(FATAL_ERROR "ingot: the archive would lack licence texts: ${missing}")
endif()
