cohort_library(cohort_engine FOLDERS . USES PkgConfig::xxhash)
