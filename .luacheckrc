std = "lua54"
globals = { "think" }
max_line_length = 100
files["assets/ai/api.lua"] = { unused = false }
