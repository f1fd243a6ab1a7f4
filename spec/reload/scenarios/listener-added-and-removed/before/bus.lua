local M, topics = {}, {}
function M.on(topic, fn)
  topics[topic] = topics[topic] or {}
  table.insert(topics[topic], fn)
end
function M.emit(topic)
  local out = {}
  for i, fn in ipairs(topics[topic] or {}) do
    out[i] = fn()
  end
  return table.concat(out, ",")
end
return M
