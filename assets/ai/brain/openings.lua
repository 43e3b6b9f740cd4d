-- How a bot means to begin. The seed chooses.

---@class Opening
---@field name string
---@field favours string The class of soldier that it leans to.
---@field barracks_at integer Workers before its first soldiers' building.
---@field guard integer Soldiers that it wants before it saves for the second age.
---@field haste number Scales the size of its first attack.

local Openings = {}

---@type Opening[]
local OPENINGS = {
    { name = "early archers", favours = "ranged", barracks_at = 13, guard = 7, haste = 0.5 },
    { name = "foot soldiers", favours = "infantry", barracks_at = 15, guard = 5, haste = 0.9 },
    { name = "knights", favours = "lancer", barracks_at = 18, guard = 2, haste = 0.7 },
    { name = "boom", favours = "ranged", barracks_at = 19, guard = 2, haste = 1.3 },
}

---@return Opening
function Openings.draw()
    return OPENINGS[math.random(#OPENINGS)]
end

return Openings
