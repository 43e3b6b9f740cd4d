-- Which kinds fill which roles. It goes by their numbers and not their names, so it follows mods.

local Lists = require("brain.lists")
local Purse = require("brain.purse")

---@class Catalogue
---@field rules Rules
---@field worker UnitKind?
---@field healer UnitKind?
---@field soldiers UnitKind[] Those that it can train, engines apart.
---@field engines UnitKind[] For use against buildings.
---@field buildings BuildingKind[] Those that it can build.
---@field centre BuildingKind?
---@field house BuildingKind?
---@field farm BuildingKind?
---@field market BuildingKind?
---@field fort BuildingKind?
---@field tower BuildingKind?
---@field wall BuildingKind? The stoutest of its age.
---@field gate BuildingKind?
---@field wonder BuildingKind?
---@field camps table<string, BuildingKind> By resource.
---@field stores Set Buildings that take in a resource.
---@field barracks Set Buildings that train soldiers.
---@field technologies Technology[] Those open to it, the cheapest first.
---@field next_age Technology?
---@field worth table<string, number> What a unit of each kind counts for in a fight.
---@field private place number
---@field private edges table<string, number>
---@field private blows table<string, number>
local Catalogue = {}
Catalogue.__index = Catalogue

local GOLD_WEIGHT = 1.25
local WORKER_WORTH = 15
local SMALLEST_WORTH = 30
--- The fewer units it may have, the more it is worth paying for good ones.
local PRICE_OF_ALL_PLACES = 3125

---@param offer Offer
---@return number
local function price(offer)
    return Purse.total(offer.cost) + offer.cost.gold * (GOLD_WEIGHT - 1)
end

---@generic T
---@param offers table<string, T>
---@return T[]
local function available(offers)
    local list = {}
    for _, offer in pairs(offers) do
        list[#list + 1] = (offer --[[@as Offer]]).available and offer or nil
    end
    return Lists.cheapest_few(list, math.huge, price)
end

---@param catalogue Catalogue
local function sort_units(catalogue)
    local units = available(catalogue.rules.units)
    catalogue.worker = Lists.first(units, function(kind) return kind.worker end)
    catalogue.healer = Lists.first(units, function(kind) return kind.healer end)
    for _, kind in ipairs(units) do
        if kind.temper == "soldier" and kind.armed and not kind.worker then
            table.insert(kind.only_attacks and catalogue.engines or catalogue.soldiers, kind)
            catalogue.barracks[kind.made_at] = true
        end
    end
    for id, kind in pairs(catalogue.rules.units) do
        catalogue.worth[id] = (kind.worker or kind.only_attacks or not kind.armed) and WORKER_WORTH
            or math.max(Purse.total(kind.cost), SMALLEST_WORTH)
    end
end

---@param catalogue Catalogue
---@param age integer
local function sort_buildings(catalogue, age)
    local buildings = available(catalogue.rules.buildings)
    ---@param suits fun(kind: BuildingKind): any
    local function cheapest(suits)
        return Lists.first(buildings, suits)
    end
    catalogue.buildings, catalogue.stores = buildings, {}
    for id, kind in pairs(catalogue.rules.buildings) do
        catalogue.stores[id] = next(kind.drop_off) and true or nil
    end
    catalogue.centre = catalogue.worker and catalogue.rules.buildings[catalogue.worker.made_at]
    catalogue.house = cheapest(function(kind) return kind.housing > 0 end)
    catalogue.farm = cheapest(function(kind) return kind.yields == "food" end)
    catalogue.market = cheapest(function(kind) return kind.market end)
    catalogue.wonder = cheapest(function(kind) return kind.wonder end)
    catalogue.fort = cheapest(function(kind) return kind.armed and catalogue.barracks[kind.id] end)
    catalogue.tower = cheapest(function(kind)
        return kind.armed and kind.shots > 0 and kind ~= catalogue.fort and kind ~= catalogue.centre
    end)
    catalogue.gate = cheapest(function(kind) return kind.gate and kind.age <= age end)
    catalogue.wall = Lists.cheapest(buildings, function(kind)
        return kind.wall and not kind.gate and kind.age <= age and -kind.hp
    end)
    for _, resource in ipairs(Purse.RESOURCES) do
        catalogue.camps[resource] = cheapest(function(kind) return kind.drop_off[resource] end)
    end
end

---@type Catalogue?
local latest

---@param view View
---@return Catalogue
function Catalogue.of(view)
    local rules = view.rules
    if not latest or latest.rules ~= rules then
        local empty = { soldiers = {}, engines = {}, camps = {}, barracks = {}, worth = {} }
        empty.rules, empty.edges, empty.blows = rules, {}, {}
        empty.place = PRICE_OF_ALL_PLACES / math.max(view.unit_limit, 1)
        empty.technologies = available(rules.technologies)
        latest = setmetatable(empty, Catalogue)
        sort_units(latest)
        sort_buildings(latest, view.age)
        latest.next_age = Lists.first(latest.technologies, function(technology)
            return technology.reaches_age == view.age + 1
        end)
    end
    return latest
end

--- What one blow takes from a target.
---@param attacker EntityKind
---@param target EntityKind
---@return number
local function blow(attacker, target)
    local damage = 0
    for class, attack in pairs(attacker.attack) do
        if target.classes[class] then
            damage = damage + math.max(attack - (target.armour[class] or 0), 0)
        end
    end
    return math.max(damage, 1)
end

---@param attacker EntityKind
---@param target EntityKind
---@return number
function Catalogue:damage(attacker, target)
    local key = attacker.id .. " " .. target.id
    self.blows[key] = self.blows[key] or blow(attacker, target)
    return self.blows[key]
end

--- Lanchester's square law: what a given sum spent on `kind` achieves against `foe`.
---@param kind UnitKind
---@param foe UnitKind
---@param place number The price of a place in the population.
---@return number
local function might(kind, foe, place)
    local per_second = blow(kind, foe) * kind.shots / kind.reload
    local reach = 1 + kind.range * 0.2 + kind.splash * 1.5 + math.max(kind.speed - 1, 0) * 0.5
    return per_second * reach * kind.hp / (price(kind) + place) ^ 2
end

--- Above 1 if `kind` beats `foe` at equal cost.
---@param kind UnitKind
---@param foe UnitKind
---@return number
function Catalogue:edge(kind, foe)
    local key = kind.id .. " " .. foe.id
    if not self.edges[key] then
        local ratio = might(kind, foe, self.place) / might(foe, kind, self.place)
        self.edges[key] = math.max(0.4, math.min(math.sqrt(ratio), 2.5))
    end
    return self.edges[key]
end

--- What a group counts for in a fight, as it stands.
---@param units Unit[]
---@return number
function Catalogue:strength(units)
    local sum, worth = 0, self.worth
    for index = 1, #units do
        local unit = units[index]
        sum = sum + worth[unit.kind] * (0.3 + 0.7 * unit.hp / unit.max_hp)
    end
    return sum
end

return Catalogue
