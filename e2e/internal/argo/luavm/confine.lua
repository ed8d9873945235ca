(function(withheld, now, computed)
  local function stub(name) return function() withheld(name) end end
  local function silent() end
  local standard = { string = true, math = true, io = true, debug = true, coroutine = true, channel = true }
  print, _printregs, dofile, loadfile = silent, silent, stub("dofile"), stub("loadfile")
  package.loaders[2] = function(name) if not standard[name] then withheld("require of a file") end end
  if os then
    for _, name in ipairs({ "exit", "execute", "getenv", "setenv", "remove", "rename", "tmpname" }) do
      os[name] = stub("os." .. name)
    end
    for prefix, library in pairs({ ["io."] = io, ["channel."] = channel }) do
      for name, value in pairs(library) do
        local refuse = stub(prefix .. name)
        library[name] = type(value) == "function" and refuse or setmetatable({}, { __index = refuse })
      end
    end
  end

  local function pin(library)
    local time, date = library.time, library.date
    library.time = function(fields) return fields and computed(time(fields), fields) or now() end
    library.date = function(format, at) at = at or now() return computed(date(format or "%c", at), at) end
    return library
  end
  if now then
    local load = package.preload.os
    package.preload.os = function() return pin(load()) end
    if os then pin(os) end
  end
end)
