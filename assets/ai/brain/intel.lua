-- What a bot remembers of its enemies.

local Heat = require("brain.heat")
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
---@field buildings Building[] The enemy's, as last seen.
---@field forts Building[] Those of them that shoot.
---@field town Point Where the nearest enemy's town is, or would be if the map were fair.
---@field walled boolean Whether an enemy has walls that call for engines.
---@field lead number What the enemy has lately lost in fights, less its own losses.
---@field alarm Alarm? Where something of its own was last hurt.
---@field raid Alarm? Where one of its workers was last killed.
---@field flare Alarm? Where an ally last called.
---@field private crowd Heat? Of those that lurk.
---@field private dead table<integer, true>
---@field private met table<integer, true>
---@field private looked_at number
---@field private walls_due number
local Intel = {}
Intel.__index = Intel

local MEMORY_SECONDS = 240
local HABIT_FADING = 0.975
local LEAD_HALF_LIFE = 150
local LURKING_SECONDS = 15
local ALERT_SECONDS = 3
local SOLDIER_REACH = 6
local FORT_MARGIN = 2
local WALL_SURVEY_SECONDS = 30
local STOUT_WALL_HP = 600
local LEAST_STOUT_WALLS = 5

---@return Intel
function Intel.new()
    local intel = { soldiers = {}, known = {}, lurking = {}, habits = {}, dead = {}, met = {} }
    intel.lead, intel.looked_at, intel.walls_due = 0, 0, 0
    return setmetatable(intel, Intel)
end

---@private
---@param unit Unit
---@param worth number
function Intel:meet(unit, worth)
    self.met[unit.id] = true
    for kind, sum in pairs(self.habits) do
        self.habits[kind] = sum * HABIT_FADING
    end
    self.habits[unit.kind] = (self.habits[unit.kind] or 0) + worth
end

---@private
---@param view View
---@param event Event
function Intel:mourn(view, event)
    local kind = view.rules.units[event.kind]
    local price = kind.cost.food + kind.cost.wood + kind.cost.gold + kind.cost.stone
    self.dead[event.id] = true
    if event.seat == view.seat and event.by ~= 0 then
        self.lead = self.lead - price
        self.raid = kind.worker and { x = event.x, y = event.y, heard_at = view.seconds }
            or self.raid
    elseif event.by == view.seat then
        self.lead = self.lead + price
    end
end

--- Events are told only once, so this is for every call of `think`.
---@param view View
function Intel:hear(view)
    local hurt
    for _, event in ipairs(view.events) do
        if event.type == "attacked" then
            hurt = event.by ~= 0 and event.by ~= view.seat and event or hurt
        elseif event.type == "died" then
            self:mourn(view, event)
        elseif event.type == "flare" and event.seat ~= view.seat then
            self.flare = { x = event.x, y = event.y, heard_at = view.seconds }
        end
    end
    self.alarm = hurt and { x = hurt.x, y = hurt.y, heard_at = view.seconds } or self.alarm
end

--- Whether there is anything to react to.
---@param view View
---@return boolean
function Intel:alert(view)
    if self.alarm and view.seconds - self.alarm.heard_at < ALERT_SECONDS then
        return true
    end
    local kinds = view.rules.units
    return Lists.first(view.enemy_units, function(unit)
        return kinds[unit.kind].temper == "soldier"
    end) ~= nil
end

--- Notes the enemy's soldiers.
---@param view View
---@param kinds Catalogue
function Intel:look(view, kinds)
    local now, units, outdated = view.seconds, kinds.rules.units, self.dead
    local in_sight, soldiers, known, lurking = view.enemy_units, {}, {}, {}
    for index = 1, #in_sight do
        local unit = in_sight[index] --[[@as Sighting]]
        if units[unit.kind].temper == "soldier" then
            if not self.met[unit.id] then
                self:meet(unit, kinds.worth[unit.kind])
            end
            local place = #soldiers + 1
            unit.seen_at, outdated[unit.id] = now, true
            soldiers[place], known[place], lurking[place] = unit, unit, unit
        end
    end
    for index = 1, #self.known do
        local old = self.known[index]
        local age = now - old.seen_at
        if age < MEMORY_SECONDS and not outdated[old.id] then
            known[#known + 1] = old
            lurking[#lurking + 1] = age < LURKING_SECONDS and old or nil
        end
    end
    self.soldiers, self.known, self.lurking = soldiers, known, lurking
    self.dead, self.crowd = {}, nil
    self.lead, self.looked_at = self.lead * 0.5 ^ ((now - self.looked_at) / LEAD_HALF_LIFE), now
end

--- Notes the enemy's buildings.
---@param view View
function Intel:survey(view)
    local kinds = view.rules.buildings
    self.buildings = view.enemy_buildings
    self.forts = Lists.filter(self.buildings, function(building)
        return building.finished and kinds[building.kind].armed
    end)
    self.town = Lists.nearest(self.forts, view.home) or Lists.nearest(self.buildings, view.home)
        or { x = view.width - view.home.x, y = view.height - view.home.y }
    if view.seconds >= self.walls_due then
        self.walls_due = view.seconds + WALL_SURVEY_SECONDS
        self.walled = #Lists.filter(view.enemy_walls, function(wall)
            return wall.hp >= STOUT_WALL_HP
        end) >= LEAST_STOUT_WALLS
    end
end

--- The enemy's buildings that can shoot at a point, or nearly.
---@param rules Rules
---@param point Point
---@param margin number?
---@return Building[]
function Intel:forts_covering(rules, point, margin)
    local covering = {}
    for index = 1, #self.forts do
        local fort = self.forts[index]
        local kind = rules.buildings[fort.kind]
        local reach = kind.range + kind.size / 2 + (margin or FORT_MARGIN)
        if (fort.x - point.x) ^ 2 + (fort.y - point.y) ^ 2 <= reach * reach then
            covering[#covering + 1] = fort
        end
    end
    return covering
end

--- Whether a worker may be sent somewhere. A lone rider is no reason to stay away.
---@param rules Rules
---@param point Point
---@return boolean
function Intel:safe(rules, point)
    self.crowd = self.crowd or Heat.of(self.lurking, SOLDIER_REACH)
    return self.crowd(point) < 2 and #self:forts_covering(rules, point) == 0
end

return Intel
