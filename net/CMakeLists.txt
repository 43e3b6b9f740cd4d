# Only the socket adapter does I/O, so only it links the libraries that can.
cohort_library(cohort_net FOLDERS wire link session mesh star lobby server reach connect virtual
               USES PkgConfig::sodium PkgConfig::zstd)
cohort_library(cohort_socket FOLDERS socket
               USES cohort_net SDL2_net::SDL2_net SDL2::SDL2 PkgConfig::miniupnpc Threads::Threads)
if(WIN32)
  target_link_libraries(cohort_socket PUBLIC iphlpapi ws2_32)
  # These bring in windows.h, whose macros would reach the files after them.
  set_source_files_properties(socket/interfaces.cpp socket/gateway.cpp socket/native_socket.cpp
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
