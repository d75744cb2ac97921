cmake_minimum_required(VERSION 3.19)
project(tilewright_program LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

# A package keeps Metalium's library two folders above TT_METAL_HOME; a source build, in its build folder.
file(TO_CMAKE_PATH "$ENV{TT_METAL_HOME}" metal_home)
list(APPEND CMAKE_PREFIX_PATH "${metal_home}/../.." "${metal_home}/build")
find_package(TT-Metalium CONFIG REQUIRED)

add_executable(host host.cpp)
target_link_libraries(host PRIVATE TT::Metalium)
# A packaged Metalium brings a newer C++ library than the compiler's, and finds it at run time.
target_link_options(host PRIVATE "LINKER:--allow-shlib-undefined")

# Metalium 0.59 needs this to drive ttsim. Later releases load ttsim themselves.
if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/ttsim_shim.cpp")
  add_library(ttsim_shim MODULE ttsim_shim.cpp)
  target_link_libraries(ttsim_shim PRIVATE ${CMAKE_DL_LIBS})
endif()
