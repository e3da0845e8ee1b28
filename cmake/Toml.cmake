# The names that a TOML file gives to KEY, wherever a line starts with `KEY =`. Each value is a name
# or a list of names, which may span lines.
function(gpulab_toml_words result file key)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  string(REGEX REPLACE "#[^\n]*" "" text "\n${text}")
  set(start "\n[ \t]*${key}[ \t]*=[ \t]*")
  string(REGEX MATCHALL "${start}(\\[[^]]*\\]|[^\n]*)" values "${text}")
  string(REGEX REPLACE "${start}" " " values "${values}")
  string(REGEX MATCHALL "[A-Za-z0-9_+-]+" words "${values}")
  set(${result} ${words} PARENT_SCOPE)
endfunction()
