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
---@field buildings Building[]
---@field centres Building[] Finished.
---@field refuges Building[] Finished, and able to shelter people.
---@field sites Building[] Not finished.
---@field finished table<string, Building[]> By kind.
---@field count table<string, integer> By kind: buildings with their sites, units with the queued.

local Census = {}

local ZERO_IF_ABSENT = { __index = function() return 0 end }
local NEARLY_DONE = 0.85
local NONE = {}
local EMPTY_IF_ABSENT = { __index = function() return NONE end }

--- Sorts the units afresh, and leaves the rest of a town as it was last counted.
---@param town Town
---@param view View
function Census.call_roll(town, view)
    local kinds, units = view.rules.units, view.units
    local all_workers, workers, army, sheltered, kings = {}, {}, {}, {}, {}
    for index = 1, #units do
        local unit = units[index]
        local kind = kinds[unit.kind]
        local group = unit.inside and sheltered or army
        if kind.worker then
            all_workers[#all_workers + 1] = unit
            group = group == army and workers or group
        elseif kind.king then
            group = kings
        end
        group[#group + 1] = unit
    end
    town.all_workers, town.workers, town.worker_count = all_workers, workers, #all_workers
    town.army, town.sheltered, town.kings = army, sheltered, kings
end

---@param view View
---@param kinds Catalogue
---@return Town
function Census.take(view, kinds)
    local count, finished, sites, refuges = setmetatable({}, ZERO_IF_ABSENT), {}, {}, {}
    local buildings, units = view.buildings, view.units
    for index = 1, #units do
        local kind = units[index].kind
        count[kind] = count[kind] + 1
    end
    for index = 1, #buildings do
        local building = buildings[index]
        local kind, queue, group = building.kind, building.queue, sites
        count[kind] = count[kind] + 1
        if building.finished then
            group = finished[kind] or {}
            finished[kind] = group
            if kinds.rules.buildings[kind].garrison > 0 then
                refuges[#refuges + 1] = building
            end
        end
        group[#group + 1] = building
        for place = 1, #queue do
            count[queue[place]] = count[queue[place]] + 1
        end
    end
    local town = { buildings = buildings, sites = sites, refuges = refuges, count = count }
    town.finished = setmetatable(finished, EMPTY_IF_ABSENT)
    town.centres = kinds.centre and finished[kinds.centre.id] or NONE
    town.home = Lists.nearest(town.centres, view.home) or Lists.nearest(buildings, view.home)
        or view.home
    Census.call_roll(town, view)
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

--- A finished building of a kind that has nothing to do, or soon will have.
---@param town Town
---@param kind string?
---@return Building?
function Census.free_building(town, kind)
    return Lists.first(town.finished[kind], function(building)
        return #building.queue == 0 or #building.queue == 1 and building.progress > NEARLY_DONE
    end)
end

return Census
