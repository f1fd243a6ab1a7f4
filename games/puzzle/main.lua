-- A puzzle for the mouse: turn the wires until every lamp is lit.
local menus = require "menus"

function moth.load()
  moth.input.bind { turn = { "mouse:left" }, turn_back = { "mouse:right" }, pause = { "key:escape" } }
  moth.scene.switch(menus.Title)
end
