---@meta moth.native.watch

---@class moth.native.watch
local watch = {}

---Watches a folder and all that is under it, in place of the last one.
---@param folder string A system path.
function watch.start(folder) end

function watch.stop() end

---@return boolean was_saved Since the last poll. Hidden files and editors' swap files do not count.
function watch.poll() end

---@param path string A system path.
---@return integer? version Changes when the contents do; nil if the file cannot be read.
function watch.get_version(path) end

return watch
