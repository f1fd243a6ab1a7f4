cmake_minimum_required(VERSION 3.18)
project(moth VERSION 0.1.0 DESCRIPTION "2D game runtime scripted in Lua 5.4" LANGUAGES C)

option(MOTH_WERROR "Treat compiler warnings as errors" OFF)
option(MOTH_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
# Fused multiply-adds round differently, which would make a replay depend on the processor.
add_compile_options(-Wall -Wextra -Wshadow -Wmissing-prototypes -Wformat=2 -Wvla -ffp-contract=off -fno-math-errno
                    -fno-trapping-math)
if(MOTH_WERROR)
  add_compile_options(-Werror)
endif()
if(MOTH_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow)
  add_compile_options(${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer -g -O1)
  add_compile_definitions(MOTH_SANITIZE)
  add_link_options(${sanitizers})
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET sdl2 spng physfs expat jansson
                  zlib minizip libzstd libutf8proc libunibreak)
pkg_check_modules(DEFERRED REQUIRED SDL2_image SDL2_mixer SDL2_ttf) # see runtime/platform/libraries.h
pkg_search_module(LUA REQUIRED lua5.4 lua-5.4 lua54 lua>=5.4)
list(GET LUA_LIBRARIES 0 lua_name)
find_library(MOTH_LUA NAMES lib${lua_name}.a ${lua_name} HINTS ${LUA_LIBRARY_DIRS} REQUIRED)
find_file(MOTH_FONT DejaVuSans.ttf PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype REQUIRED)

# The runtime is not given Lua's headers, and the bindings are not given SDL's.
file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS runtime/*.c)
add_library(moth_runtime STATIC ${runtime_sources})
target_include_directories(moth_runtime PUBLIC runtime)
target_include_directories(moth_runtime SYSTEM PRIVATE ${DEFERRED_INCLUDE_DIRS})
target_link_libraries(moth_runtime PRIVATE PkgConfig::LIBRARIES PUBLIC m)

file(GLOB_RECURSE binding_sources CONFIGURE_DEPENDS bindings/*.c)
include(cmake/generated.cmake)
add_executable(moth ${binding_sources} ${generated_sources})
target_include_directories(moth PRIVATE bindings)
target_include_directories(moth SYSTEM PRIVATE ${LUA_INCLUDE_DIRS})
target_compile_definitions(moth PRIVATE MOTH_VERSION="${PROJECT_VERSION}")
target_link_libraries(moth PRIVATE moth_runtime ${MOTH_LUA} ${CMAKE_DL_LIBS} Threads::Threads)
# Lua's C modules, which busted needs, find the interpreter's functions in the executable.
set_target_properties(moth PROPERTIES ENABLE_EXPORTS ON)
if(MOTH_LUA MATCHES "\\.a$")
  # See bindings/host/hash_seed.c and watchdog.c.
  target_link_options(moth PRIVATE -Wl,--wrap=luaS_hash,--wrap=lua_resume,--wrap=lua_resetthread)
  target_compile_definitions(moth PRIVATE MOTH_STATIC_LUA)
  target_link_options(moth PRIVATE -T${PROJECT_SOURCE_DIR}/cmake/lua.ld)
  set_target_properties(moth PROPERTIES LINK_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/lua.ld)
endif()

include(cmake/install.cmake OPTIONAL)
