-- What a bot remembers of its enemies.

local Lists = require("brain.lists")

---@class Sighting: Unit
---@field seen_at number

---@class Alarm: Point
---@field heard_at number

---@class Intel
---@field soldiers Unit[] The enemy's, in sight now.
---@field known Sighting[] The enemy's soldiers that are thought to live.
---@field lurking Sighting[] Those of them seen in the last few seconds.
---@field habits table<string, number> The worth of each kind that it has met, the latest most.
---@field forts Building[] The enemy's buildings that shoot.
---@field alarm Alarm? Where something of its own was last hurt.
---@field flare Alarm? Where an ally last called.
---@field private dead table<integer, true>
---@field private met table<integer, true>
local Intel = {}
Intel.__index = Intel

local MEMORY_SECONDS = 240
local HABIT_FADING = 0.975
local LURKING_SECONDS = 15
local SOLDIER_REACH = 8
local FORT_MARGIN = 2

---@return Intel
function Intel.new()
    local intel = { soldiers = {}, known = {}, lurking = {}, habits = {}, forts = {} }
    intel.dead, intel.met = {}, {}
    return setmetatable(intel, Intel)
end

---@private
---@param unit Unit
---@param worth number
function Intel:meet(unit, worth)
    if not self.met[unit.id] then
        self.met[unit.id] = true
        for kind, sum in pairs(self.habits) do
            self.habits[kind] = sum * HABIT_FADING
        end
        self.habits[unit.kind] = (self.habits[unit.kind] or 0) + worth
    end
end

--- Events are told only once, so this is for every call of `think`.
---@param view View
function Intel:hear(view)
    for _, event in ipairs(view.events) do
        if event.type == "died" and event.id then
            self.dead[event.id] = true
        elseif event.type == "attacked" and event.by ~= 0 and event.by ~= view.seat then
            self.alarm = { x = event.x, y = event.y, heard_at = view.seconds }
        elseif event.type == "flare" and event.seat ~= view.seat then
            self.flare = { x = event.x, y = event.y, heard_at = view.seconds }
        end
    end
end

---@param view View
---@param kinds Catalogue
function Intel:look(view, kinds)
    local now, rules, outdated = view.seconds, kinds.rules, self.dead
    local soldiers, known = {}, {}
    for _, unit in ipairs(view.enemy_units) do
        if rules.units[unit.kind].temper == "soldier" then
            local sighting = unit --[[@as Sighting]]
            self:meet(unit, kinds.worth[unit.kind])
            sighting.seen_at, outdated[unit.id] = now, true
            soldiers[#soldiers + 1], known[#known + 1] = unit, sighting
        end
    end
    for _, old in ipairs(self.known) do
        if not outdated[old.id] and now - old.seen_at < MEMORY_SECONDS then
            known[#known + 1] = old
        end
    end
    self.soldiers, self.known, self.dead = soldiers, known, {}
    self.lurking = Lists.filter(known, function(old) return now - old.seen_at < LURKING_SECONDS end)
    self.forts = Lists.filter(view.enemy_buildings, function(building)
        return building.finished and rules.buildings[building.kind].armed
    end)
end

--- The enemy's buildings that can shoot at a point, or nearly.
---@param rules Rules
---@param point Point
---@param margin number?
---@return Building[]
function Intel:forts_covering(rules, point, margin)
    return Lists.filter(self.forts, function(fort)
        local kind = rules.buildings[fort.kind]
        return Lists.distance(fort, point) <= kind.range + kind.size / 2 + (margin or FORT_MARGIN)
    end)
end

--- Whether a worker may be sent somewhere. A lone rider is no reason to stay away.
---@param rules Rules
---@param point Point
---@return boolean
function Intel:safe(rules, point)
    return #Lists.within(self.lurking, point, SOLDIER_REACH) < 2
        and #self:forts_covering(rules, point) == 0
end

--- Where the nearest enemy's town is, or would be if the map were fair.
---@param view View
---@return Point
function Intel.enemy_town(view)
    return Lists.nearest(view.enemy_buildings, view.home)
        or { x = view.width - view.home.x, y = view.height - view.home.y }
end

return Intel
