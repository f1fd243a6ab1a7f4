# Writes the two generated sources: the embedded files, and the table of native modules.
file(GLOB_RECURSE embedded_names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} scripts/*.lua assets/template/*
     assets/icon.png)
list(TRANSFORM embedded_names PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE embedded_paths)

# The engine runs its scripts from bytecode. Their text stays, for the annotations that the definitions are read from.
add_executable(compile_script cmake/compile_script.c)
target_include_directories(compile_script PRIVATE bindings)
target_include_directories(compile_script SYSTEM PRIVATE ${LUA_INCLUDE_DIRS})
target_link_libraries(compile_script PRIVATE ${MOTH_LUA} m ${CMAKE_DL_LIBS})
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/scripts/moth scripts/moth/*.lua)
foreach(script IN LISTS scripts)
  set(source ${PROJECT_SOURCE_DIR}/scripts/moth/${script})
  set(compiled ${PROJECT_BINARY_DIR}/compiled/${script}c)
  get_filename_component(folder ${compiled} DIRECTORY)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${compiled} DEPENDS ${source} compile_script VERBATIM COMMENT ""
                     COMMAND compile_script ${source} ${script} ${compiled})
  list(APPEND embedded_names compiled/moth/${script})
  list(APPEND embedded_paths ${compiled})
endforeach()

list(APPEND embedded_names font.ttf)
list(APPEND embedded_paths ${MOTH_FONT})

set(count 0)
foreach(name path IN ZIP_LISTS embedded_names embedded_paths)
  string(APPEND blobs "__asm__(\".pushsection .rodata\\nfile${count}: .incbin \\\"${path}\\\"\\n"
         "end${count}: .popsection\");\n"
         "__attribute__((visibility(\"hidden\"))) extern const char file${count}[], end${count}[];\n")
  string(APPEND rows "  {\"${name}\", file${count}, end${count}},\n")
  math(EXPR count "${count} + 1")
endforeach()
set(embedded_source ${PROJECT_BINARY_DIR}/embedded_files.c)
file(CONFIGURE OUTPUT ${embedded_source} @ONLY CONTENT
     "#include \"support/embedded.h\"\n@blobs@const BindEmbedded bind_embedded_files[] = {\n@rows@  {0}};\n")
set_source_files_properties(${embedded_source} PROPERTIES OBJECT_DEPENDS "${embedded_paths}" COMPILE_OPTIONS -fno-lto)

set(modules_source ${PROJECT_BINARY_DIR}/native_modules.c)
add_custom_command(OUTPUT ${modules_source} DEPENDS ${binding_sources} cmake/list_modules.cmake VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/bindings -DOUTPUT=${modules_source}
                           -P ${PROJECT_SOURCE_DIR}/cmake/list_modules.cmake)
set(generated_sources ${embedded_source} ${modules_source})
