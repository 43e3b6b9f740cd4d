-- How a bot means to begin. The seed chooses.

---@class Opening
---@field name string
---@field favours string The class of soldier that it leans to.
---@field barracks_at integer Workers before its first soldiers' building.
---@field guard integer Soldiers that it wants before it saves for the second age.
---@field levy number? Soldiers for each worker that come before research in the second age.
---@field haste number Scales the size of its first attack.
---@field insists boolean? Left in peace, it trains only what it favours in the first age.
---@field digs_in boolean? Builds a longer wall, and towers at its gates.

local Openings = {}

---@type Opening[]
local OPENINGS = {
    { name = "archers", favours = "ranged", barracks_at = 16, guard = 4, levy = 0.6, haste = 0.8,
        insists = true },
    { name = "swords", favours = "infantry", barracks_at = 16, guard = 4, levy = 0.7, haste = 1 },
    { name = "riders", favours = "lancer", barracks_at = 18, guard = 4, levy = 0.4, haste = 1,
        insists = true },
    { name = "boom", favours = "ranged", barracks_at = 19, guard = 2, levy = 0.35, haste = 1.3,
        digs_in = true },
}

---@return Opening
function Openings.draw()
    return OPENINGS[math.random(#OPENINGS)]
end

return Openings
