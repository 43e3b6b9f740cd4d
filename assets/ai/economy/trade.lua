-- The market, and gifts to allies.

local Construction = require("economy.construction")
local Lists = require("brain.lists")
local Pace = require("brain.pace")
local RESOURCES = require("brain.purse").RESOURCES

local Trade = {}

local GOODS = { "food", "wood", "stone" }
local GLUT = 600
local SCARCE = 100
local GOLD_TO_SPARE = 300
local DEAREST = 220
local GIFT = 300

local trade_due = Pace.every(3)
local gift_due = Pace.every(60)

---@param turn Turn
---@return boolean
local function has_market(turn)
    return turn.kinds.market ~= nil and #turn.town.finished[turn.kinds.market.id] > 0
end

--- Turns what is heaping up into what is lacking. Call it after spending.
---@param turn Turn
function Trade.balance_stock(turn)
    local left, market = turn.purse.left, turn.kinds.market
    if not turn.level.trades or not market or not trade_due(turn.now) then
        return
    end
    local most = Lists.cheapest(GOODS, function(resource) return -left[resource] end)
    local least = Lists.cheapest(GOODS, function(resource)
        return left[resource] + (resource == "stone" and SCARCE or 0)
    end)
    local lacking = left[least] < (least == "stone" and 0 or SCARCE)
    local buying = lacking and left.gold > GOLD_TO_SPARE
    local selling = left[most] > GLUT and (lacking or left.gold < SCARCE)
    if not has_market(turn) then
        if turn.view.age > 1 and (selling or buying and left.gold > GLUT) then
            Construction.ensure(turn, market.id)
        end
    elseif least and buying and turn.view.prices[least].buy < DEAREST then
        turn.orders.buy(least)
    elseif most and selling then
        turn.orders.sell(most)
    end
end

---@param turn Turn
function Trade.help_allies(turn)
    if not has_market(turn) or not gift_due(turn.now) then
        return
    end
    for _, seat in ipairs(turn.view.seats) do
        for _, resource in ipairs(seat.playing and seat.stock and RESOURCES or {}) do
            if turn.purse.left[resource] > GLUT + GIFT and seat.stock[resource] < SCARCE then
                turn.orders.tribute(seat.seat, resource, GIFT)
                return
            end
        end
    end
end

return Trade
