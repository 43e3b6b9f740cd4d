-- The order of a bot's thoughts. What comes first has first call on its orders and its purse.

local Catalogue = require("brain.catalogue")
local Census = require("brain.census")
local Intel = require("brain.intel")
local Openings = require("brain.openings")
local Pace = require("brain.pace")
local Purse = require("brain.purse")
local Construction = require("economy.construction")
local Growth = require("economy.growth")
local Research = require("economy.research")
local Trade = require("economy.trade")
local Workers = require("economy.workers")
local Campaign = require("war.campaign")
local Defence = require("war.defence")
local Fortification = require("war.fortification")
local Raids = require("war.raids")
local Recruiting = require("war.recruiting")
local Scouting = require("war.scouting")
local Shelter = require("war.shelter")
local Surrender = require("war.surrender")
local Tactics = require("war.tactics")

---@class Reflexes
---@field reaction number Seconds between its turns while there are enemies about.
---@field routine number? Seconds between those in which it also runs its town.
---@field orders_per_minute integer
---@field opening Opening? Otherwise the seed chooses.

---@class Level: Reflexes
---@field workers integer The most that it trains.
---@field worker_pause number Seconds for which a town centre stands idle between them.
---@field centres integer
---@field producers integer The most buildings that train soldiers.
---@field age_workers integer[] How many workers it has before it leaves each age.
---@field age_not_before number[]
---@field research_pause number
---@field army_limit number
---@field first_attack number
---@field attack_pause number
---@field wave integer Soldiers in its first attack.
---@field wave_growth integer
---@field small_waves boolean? Sends just a wave, never its whole army.
---@field courage number Attacks with this many times the strength that it has seen.
---@field retreats_at number? Leaves a fight against this many times its strength.
---@field counters boolean? Trains what beats the army that it has seen.
---@field trades boolean?
---@field pursues boolean? Follows up a victory at once.
---@field fortifies boolean? Builds a castle, and a wonder if that can win.
---@field walls integer? The longest wall that it builds, in tiles.
---@field towers integer?
---@field raids boolean?
---@field focuses boolean?

---@class Turn What every part of the brain works from.
---@field view View
---@field now number
---@field routine boolean If not, the buildings in `town` and `intel` are as of the last that was.
---@field orders Orders
---@field pace Pace
---@field level Level
---@field opening Opening
---@field kinds Catalogue
---@field town Town
---@field intel Intel
---@field purse Purse

local Brain = {}

local CARETAKER_FIRST_ALLOWANCE = 100
local CARETAKER_ALLOWANCE_PER_SECOND = 0.5

---@param reflexes Reflexes
---@param act fun(turn: Turn)
---@return fun(view: View, orders: Orders)
local function take_turns(reflexes, act)
    local pace = Pace.new(reflexes.orders_per_minute)
    local intel = Intel.new()
    local opening = reflexes.opening or Openings.draw()
    local next_turn, next_routine = 0, 0
    ---@type Town
    local town
    return function(view, orders)
        intel:hear(view)
        if view.seconds < next_turn then
            return
        end
        -- A hair early, so that rounding never costs a whole call.
        next_turn = view.seconds + reflexes.reaction - 0.01
        local kinds, routine = Catalogue.of(view), view.seconds >= next_routine
        if routine then
            next_routine = view.seconds + (reflexes.routine or reflexes.reaction) - 0.01
            town = Census.take(view, kinds)
            intel:survey(view)
        elseif intel:alert(view) then
            Census.call_roll(town, view)
        else
            return
        end
        intel:look(view, kinds)
        act({
            view = view,
            now = view.seconds,
            routine = routine,
            orders = pace:limit(orders, view.seconds),
            pace = pace,
            level = reflexes --[[@as Level]],
            opening = opening,
            kinds = kinds,
            town = town,
            intel = intel,
            purse = Purse.new(view.stock),
        })
    end
end

---@param turn Turn
local function spend(turn)
    Growth.keep_a_centre(turn)
    Growth.build_houses(turn)
    Growth.train_workers(turn)
    Growth.build_camps(turn)
    Workers.employ_idle(turn)
    local overdue = Research.is_overdue(turn)
    if overdue then
        Research.advance(turn)
    end
    Fortification.build_walls(turn)
    Recruiting.build_engines(turn)
    Recruiting.meet_the_need(turn)
    Fortification.build_towers(turn)
    if not overdue then
        Research.advance(turn)
    end
    Research.improve_economy(turn)
    Growth.expand(turn)
    Research.improve_army(turn)
    Recruiting.spend_the_rest(turn)
    Workers.rebalance(turn)
    Trade.balance_stock(turn)
    Trade.help_allies(turn)
end

--- A `think` that plays to win.
---@param level Level
function Brain.new(level)
    return take_turns(level, function(turn)
        Shelter.protect(turn, true)
        Scouting.explore(turn)
        Raids.harass(turn)
        Campaign.wage(turn, Defence.find_threat(turn))
        if turn.routine then
            Construction.see_to_sites(turn)
            spend(turn)
            Surrender.if_beaten(turn)
        end
        Tactics.focus_fire(turn)
    end)
end

--- A `think` that keeps a town going, on a small allowance for fields and camps.
---@param reflexes Reflexes
function Brain.caretaker(reflexes)
    local allowance = CARETAKER_FIRST_ALLOWANCE
    return take_turns(reflexes, function(turn)
        turn.purse.allowance = allowance + CARETAKER_ALLOWANCE_PER_SECOND * reflexes.reaction
        Shelter.protect(turn, false)
        local threat = Defence.find_threat(turn)
        if threat and not threat.to_ally then
            Defence.repel(turn, threat, turn.town.army)
        end
        Construction.finish_sites(turn)
        Workers.employ_idle(turn)
        Growth.build_camps(turn)
        allowance = turn.purse.allowance
    end)
end

return Brain
