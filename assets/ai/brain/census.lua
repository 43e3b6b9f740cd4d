-- A seat's own units and buildings, sorted by what they are for.

local Lists = require("brain.lists")

---@class Town
---@field home Point Its first town centre, or what it has instead.
---@field workers Unit[] Out of doors and free for orders this turn.
---@field all_workers Unit[]
---@field worker_count integer
---@field army Unit[] Out of doors and not on an errand this turn.
---@field sheltered Unit[]
---@field kings Unit[]
---@field centres Building[] Finished.
---@field sites Building[] Not finished.
---@field finished table<string, Building[]> By kind.
---@field count table<string, integer> By kind: buildings with their sites, units with the queued.

local Census = {}

local ZERO_IF_ABSENT = { __index = function() return 0 end }
local NONE = {}
local EMPTY_IF_ABSENT = { __index = function() return NONE end }

---@param town Town
---@param view View
local function count_units(town, view)
    local kinds, count = view.rules.units, town.count
    for _, unit in ipairs(view.units) do
        local kind = kinds[unit.kind]
        count[unit.kind] = count[unit.kind] + 1
        if kind.worker then
            town.worker_count = town.worker_count + 1
            town.all_workers[town.worker_count] = unit
        end
        local group = kind.king and town.kings
            or unit.inside and town.sheltered
            or kind.worker and town.workers
            or town.army
        group[#group + 1] = unit
    end
end

---@param town Town
---@param view View
local function count_buildings(town, view)
    local count = town.count
    for _, building in ipairs(view.buildings) do
        count[building.kind] = count[building.kind] + 1
        local group = town.sites
        if building.finished then
            group = town.finished[building.kind] or {}
            town.finished[building.kind] = group
        end
        group[#group + 1] = building
        for _, job in ipairs(building.queue) do
            count[job] = count[job] + 1
        end
    end
    setmetatable(town.finished, EMPTY_IF_ABSENT)
end

---@param view View
---@param kinds Catalogue
---@return Town
function Census.take(view, kinds)
    ---@type Town
    local town = {
        home = view.home,
        workers = {},
        all_workers = {},
        worker_count = 0,
        army = {},
        sheltered = {},
        kings = {},
        centres = {},
        sites = {},
        finished = {},
        count = setmetatable({}, ZERO_IF_ABSENT),
    }
    count_units(town, view)
    count_buildings(town, view)
    town.centres = kinds.centre and town.finished[kinds.centre.id] or NONE
    town.home = Lists.nearest(town.centres, view.home)
        or Lists.nearest(view.buildings, view.home)
        or view.home
    return town
end

--- Takes units out of a list of the census, so that nothing later in the turn orders them about.
---@param group Unit[]
---@param units Unit[]
function Census.withdraw(group, units)
    if #units == 0 then
        return
    end
    local leaving, kept = {}, 0
    for _, unit in ipairs(units) do
        leaving[unit] = true
    end
    for index = 1, #group do
        local unit = group[index]
        group[index] = nil
        if not leaving[unit] then
            kept = kept + 1
            group[kept] = unit
        end
    end
end

--- A finished building of a kind that has nothing to do.
---@param town Town
---@param kind string?
---@return Building?
function Census.free_building(town, kind)
    return Lists.filter(town.finished[kind], function(building) return #building.queue == 0 end)[1]
end

return Census
