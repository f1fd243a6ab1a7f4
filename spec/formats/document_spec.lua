local decode = require("spec.support.engine").require("moth.native.document").decode

describe("data files", function()
  local function refuses(source, cause)
    local root, message = decode(source)
    assert.is_nil(root)
    assert.matches(cause, message, 1, true)
  end

  it("reads XML as tables of attributes and children", function()
    local expected = { ["#tag"] = "a", x = "1 & é", { ["#tag"] = "b", ["#text"] = "one\n<two" }, { ["#tag"] = "c" } }
    local source = '<?xml version="1.0"?>\n<!DOCTYPE a SYSTEM "a.dtd"><a x="1 &amp; é">\n <b>one\n&lt;two</b><c/></a>'
    assert.same(expected, decode(source))
    assert.same(expected, decode("\239\187\191\r\n" .. source:gsub("\n", "\r\n")))
  end)

  it("reads JSON, with its members in order on request", function()
    local root = decode '\239\187\191{ "z": [1.0, 2.5, null, true], "a": "é", "gone": null }'
    assert.same({ z = { 1, 2.5, false, true }, a = "é" }, root)
    assert.equal("integer", math.type(root.z[1]))
    assert.same({ 1, 2, z = 1, a = 2 }, decode('{ "z": 1, "a": 2 }', true))
  end)

  it("reads Lua data as Lua does", function()
    local source = [==[-- note
      return { a = 1, ["b c"] = 'q"\'\n\65\\', --[[ x ]] { -2.5e3; 0x10, 4294967295, true, }, no = false, _ = nil }]==]
    assert.same(load(source)(), decode(source))
  end)

  it("never runs Lua", function()
    local values = { "os.exit()", '("x"):rep(1e9)', "(function() while true do end end)()", '"a" .. "b"', "1/0" }
    for _, value in ipairs(values) do
      refuses("return {\n a = " .. value .. " }", "line 2: expected")
    end
    refuses("while true do end", "not XML, JSON or a Lua table")
    refuses(string.dump(function() end), "not XML, JSON or a Lua table")
  end)

  it("refuses entities and deep nesting", function()
    refuses('<!DOCTYPE a [<!ENTITY b "bbb">]><a>&b;</a>', "entities")
    refuses(("<a>"):rep(1e5), "nesting")
    refuses(("["):rep(200) .. ("]"):rep(200), "nesting")
    refuses(("["):rep(1e5), "depth")
    refuses("return " .. ("{"):rep(1e5), "nesting")
    refuses("[" .. ("[],"):rep(2e6) .. "0]", "more elements than the limit")
  end)

  it("refuses a file that is cut anywhere", function()
    for _, source in ipairs { '<a b="c">d</a>', '{ "a": [1, "b"] }', 'return { a = { 1, "b\\n" }, ["c"] = true }' } do
      for length = 0, #source - 1 do
        assert.is_nil((decode(source:sub(1, length))))
      end
    end
  end)
end)
