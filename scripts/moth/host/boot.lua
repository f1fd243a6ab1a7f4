-- The first script to run. Returns the process's exit status.
local host, arguments = ...

local new_require = assert(host.load_module("moth.host.engine", _G))()(host)
return new_require()("moth.host.commands").run(arguments)
