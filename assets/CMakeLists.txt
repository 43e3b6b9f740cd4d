# The reader of baked sprites, and the step that bakes them.
cohort_library(cohort_sprites FOLDERS sprites USES PkgConfig::stb PkgConfig::xxhash tl::expected)
add_custom_target(baked_assets)
