# Only the socket adapter does I/O, so only it links the libraries that can.
cohort_library(cohort_net FOLDERS wire link lockstep star virtual lobby server
               USES PkgConfig::sodium PkgConfig::zstd)
cohort_library(cohort_socket FOLDERS socket
               USES cohort_net SDL2_net::SDL2_net SDL2::SDL2 Threads::Threads)
