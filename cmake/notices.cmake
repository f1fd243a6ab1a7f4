# Gathers the licences of what is built into the executable, which every copy of it must carry.
find_file(MOTH_LUA_HEADER lua.h HINTS ${LUA_INCLUDE_DIRS} REQUIRED)
file(READ ${MOTH_LUA_HEADER} lua_notice)
string(REGEX MATCH "\\* Copyright \\(C\\)[^\n]*\n(\\*[^*\n]*\n)+" lua_notice "${lua_notice}")
string(REGEX REPLACE "\\* ?" "" lua_notice "${lua_notice}")

find_file(MOTH_FONT_NOTICE NAMES doc/fonts-dejavu-core/copyright licenses/dejavu-sans-fonts/LICENSE
          licenses/ttf-dejavu/LICENSE PATHS /usr/share /usr/local/share)
if(MOTH_FONT_NOTICE)
  file(READ ${MOTH_FONT_NOTICE} font_notice)
else()
  set(font_notice "The font carries its copyright and licence in its own name table.\n")
endif()

set(notices_file ${PROJECT_BINARY_DIR}/notices.txt)
file(CONFIGURE OUTPUT ${notices_file} @ONLY CONTENT
     "The executable holds Lua and the DejaVu Sans font.\n\n== Lua ==\n\n@lua_notice@\n== DejaVu ==\n\n@font_notice@")
file(READ ${notices_file} notice_bytes HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" notice_bytes ${notice_bytes})
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/notices.c @ONLY CONTENT "const char bind_notices[] = \"@notice_bytes@\";\n")
target_sources(moth PRIVATE ${PROJECT_BINARY_DIR}/notices.c)
