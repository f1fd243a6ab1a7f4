-- The host's own `require`, for specs of modules that games cannot reach.
local _, engine_globals = debug.getupvalue(package.preload["moth.test"], 1)
return { require = engine_globals.require }
