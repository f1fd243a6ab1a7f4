std = "lua54"
max_line_length = 120
self = false
exclude_files = { "build*/**", "spec/reload/scenarios/syntax-error/after" }

for _, games in ipairs { "games", "assets", "bench", "spec" } do
  files[games] = { globals = { "moth" } }
end
files["bench"].read_globals = { love = { other_fields = true, read_only = false } }
files["**/spec/**/*.lua"] = { std = "+busted" }
files["**/*_spec.lua"] = { std = "+busted" }
-- Definitions have parameters and no bodies.
files["scripts/types"] = { unused = false, globals = { "moth" } }
-- Reload scenarios are scripts as people write them, globals and leftovers included.
files["spec/reload/scenarios"] = { global = false, unused = false }
