#pragma once

#include <string_view>
#include <vector>

#include "assets/sounds/wave.hpp"

namespace cohort::sounds {

/// The pitch of a note such as "A4" or "F#3".
[[nodiscard]] double pitch_of(std::string_view name);

struct Note {
    double beat;
    double beats;
    double pitch;
};

/// Reads a tune such as "D5:2 A4 | -:0.5 G4". A note lasts a beat unless it says otherwise, "-" is
/// a rest, and bar lines are for the reader.
[[nodiscard]] std::vector<Note> notes_of(std::string_view tune);

// Each gives one note, which peaks at about 1.
[[nodiscard]] Wave harp(double pitch);
[[nodiscard]] Wave lute(double pitch);
[[nodiscard]] Wave chime(double pitch);
[[nodiscard]] Wave flute(double pitch, double seconds, Chance& chance);
[[nodiscard]] Wave horn(double pitch, double seconds);
/// Soft bowed strings, which swell and fade.
[[nodiscard]] Wave viols(double pitch, double seconds);
[[nodiscard]] Wave drum(double pitch, Chance& chance);

// Things that are struck or moved, from which effects are put together.
/// A piece of wood. A greater `ringing` makes it hollower.
[[nodiscard]] Wave knock(double pitch, double ringing, Chance& chance);
[[nodiscard]] Wave clink(double pitch, double ringing, Chance& chance);
/// Something heavy meets the ground.
[[nodiscard]] Wave thud(double pitch, double decay, Chance& chance);
/// Air, rushing from one pitch to another.
[[nodiscard]] Wave swish(double seconds, double from, double to, Chance& chance);
/// So many small pieces about a pitch, thinning out over the time: leaves, gravel, rubble.
[[nodiscard]] Wave scatter(double seconds, int pieces, double pitch, Chance& chance);

} // namespace cohort::sounds
