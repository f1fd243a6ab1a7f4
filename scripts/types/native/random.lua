---@meta moth.native.random

---@class moth.native.random
local random = {}

---@return mathlib math A fresh copy, with a generator of its own.
function random.new_math() end

---Swaps the states of two generators.
---@param one function Its `random`.
---@param other function
function random.exchange(one, other) end

---@param generator function Its `random`.
---@return integer hash Of its state.
function random.hash(generator) end

return random
