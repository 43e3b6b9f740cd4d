#include <array>
#include <cmath>
#include <map>
#include <sstream>
#include <string>

#include "assets/sounds/instruments.hpp"
#include "assets/sounds/recipes.hpp"

namespace cohort::sounds {
namespace {

/// Some bars of a piece: a chord for each, and the tune over them.
struct Strain {
    std::string_view chords;
    std::string_view tune;
};

enum class Lead { Lute, Flute };

/// A harp, viols and a lead, playing one piece from start to end.
class Consort {
public:
    Consort(double beats_a_minute, int beats_a_bar, Chance& chance)
        : beat_{60 / beats_a_minute}, beats_a_bar_{beats_a_bar}, chance_{chance} {}

    Consort& play(const Strain& strain, Lead lead = Lead::Lute, bool drummed = false) {
        for (const Note& note : notes_of(strain.tune)) {
            const double at = now_ + note.beat * beat_;
            if (lead == Lead::Flute) {
                sound(flute(note.pitch, note.beats * beat_ * 0.95, chance_), at, 0.42, 0.25);
            } else {
                sound(lute(note.pitch), at, 0.62, 0.25);
            }
        }
        std::istringstream chords{std::string{strain.chords}};
        for (std::string chord; chords >> chord; now_ += beats_a_bar_ * beat_) {
            accompany(tones_of(chord), drummed);
        }
        return *this;
    }

    /// Ends on a slowly spread chord.
    Recording close(const std::string& chord) {
        for (const double pitch : tones_of(chord)) {
            sound(harp_string(pitch), now_, 0.4, -0.3);
            now_ += 0.09;
        }
        return in_hall(std::move(take_), 2.4, 0.38);
    }

private:
    /// The root, fifth, octave, tenth and twelfth of a chord such as "G" or "Dm".
    using Tones = std::array<double, 5>;

    static Tones tones_of(const std::string& chord) {
        const double root =
            pitch_of(chord.substr(0, 1) + (chord[0] >= 'C' && chord[0] <= 'F' ? '3' : '2'));
        const auto up = [&](double semitones) { return root * std::exp2(semitones / 12); };
        return {root, up(7), up(12), up(chord.back() == 'm' ? 15 : 16), up(19)};
    }

    void accompany(const Tones& tones, bool drummed) {
        // The harp climbs the chord in half beats, and comes down again.
        for (int step = 0; step < 2 * beats_a_bar_; ++step) {
            const int tone = step <= beats_a_bar_ ? step : 2 * beats_a_bar_ - step;
            sound(harp_string(tones.at(tone)), now_ + step * beat_ / 2,
                  step == 0       ? 0.42
                  : step % 2 == 0 ? 0.26
                                  : 0.2,
                  -0.5 + 0.08 * tone);
        }
        sound(viols(tones[0], (beats_a_bar_ + 0.6) * beat_), now_ - 0.2 * beat_, 0.1, 0.1);
        sound(viols(tones[3], (beats_a_bar_ + 0.6) * beat_), now_ - 0.2 * beat_, 0.05, 0.55);
        if (drummed) {
            for (const double beat : {0.0, 2.0, 3.5}) {
                sound(drum(82, chance_), now_ + beat * beat_, beat == 0 ? 0.3 : 0.15, 0);
            }
        }
    }

    const Wave& harp_string(double pitch) {
        const auto [string, is_new] = strings_.try_emplace(pitch);
        if (is_new) {
            string->second = harp(pitch);
        }
        return string->second;
    }

    /// No player is quite even.
    void sound(const Wave& note, double at, double gain, double pan) {
        const double late = chance_.between(0, 0.014);
        take_.add(note, at + late, chance_.about(gain, 0.12), pan);
    }

    double beat_;
    int beats_a_bar_;
    Chance& chance_;
    double now_ = 0.3;
    std::map<double, Wave> strings_;
    Recording take_;
};

/// In the Dorian mode on D.
Recording theme(Chance& chance) {
    constexpr Strain kFirst{"Dm C Dm Am F C G Dm",
                            "D5:2 A4 | G4 C5 E5 | F5:1.5 E5:0.5 D5 | E5:2 A4 | "
                            "A4 C5 F5 | E5:1.5 D5:0.5 C5 | B4 G4 B4 | D5:3"};
    constexpr Strain kSecond{"F C Dm Am F G Am Dm",
                             "A5:2 F5 | G5:1.5 F5:0.5 E5 | F5 D5 F5 | E5:3 | "
                             "C5 F5 A5 | G5:1.5 D5:0.5 B4 | C5 E5:1.5 C5:0.5 | D5:3"};
    return Consort{92, 3, chance}
        .play({"Dm C", ""})
        .play(kFirst, Lead::Flute)
        .play(kSecond, Lead::Flute)
        .play(kFirst)
        .close("Dm");
}

/// In the Mixolydian mode on G.
Recording meadow(Chance& chance) {
    constexpr Strain kFirst{"G F C G Em C F G",
                            "B4 D5 G5:1.5 D5:0.5 | C5:1.5 A4:0.5 F4 A4 | G4 C5 E5:1.5 D5:0.5 | "
                            "D5:3 - | E5 G5 E5 B4 | C5:1.5 D5:0.5 E5 G4 | "
                            "A4 C5 F5 C5:0.5 A4:0.5 | G4:3 -"};
    constexpr Strain kSecond{"C G Dm Am C G F G",
                             "E5:2 G5 E5 | D5:2 B4:2 | A4 D5 F5 E5:0.5 D5:0.5 | C5:2 A4:2 | "
                             "G4 C5 E5 G5 | D5:1.5 C5:0.5 B4 G4 | A4:2 C5:2 | B4:3 -"};
    return Consort{78, 4, chance}
        .play({"G", ""})
        .play(kFirst)
        .play(kSecond, Lead::Flute)
        .close("G");
}

/// In the Aeolian mode on A.
Recording embers(Chance& chance) {
    constexpr Strain kFirst{"Am Em F C Dm Am G Am",
                            "E5:2 C5 | B4:1.5 G4:0.5 B4 | A4 C5 F5 | E5:3 | "
                            "F5:1.5 E5:0.5 D5 | C5 A4 C5 | D5 B4 G4 | A4:3"};
    constexpr Strain kSecond{"C G Am Em F C Dm Em",
                             "G4 C5 E5 | D5:2 G5 | E5:1.5 D5:0.5 C5 | B4:3 | "
                             "C5 F5 A5 | G5:2 E5 | F5 D5 A4 | B4:3"};
    return Consort{72, 3, chance}.play(kFirst).play(kSecond, Lead::Flute).play(kFirst).close("Am");
}

/// In the Dorian mode on E.
Recording road(Chance& chance) {
    constexpr Strain kFirst{
        "Em D Em Bm G D A Em",
        "E4 G4:0.5 A4:0.5 B4 E5 | D5 A4 F#4 A4 | B4:1.5 A4:0.5 G4 B4 | "
        "F#4:3 - | G4 B4 D5:1.5 B4:0.5 | A4 D5 F#5 D5 | E5 C#5 A4 C#5 | E5:3 -"};
    constexpr Strain kSecond{"G D Em Bm G A Bm Em",
                             "G5:2 D5 B4 | F#5:1.5 E5:0.5 D5 A4 | B4 E5 G5 E5 | F#5:3 - | "
                             "D5 B4 D5 G5 | E5:2 C#5 A4 | B4 D5 F#5 D5 | E5:3 -"};
    return Consort{98, 4, chance}
        .play(kFirst)
        .play(kSecond, Lead::Flute, true)
        .play(kFirst, Lead::Flute, true)
        .close("Em");
}

} // namespace

Recipes music_recipes() {
    return {{Sound::Theme, -12, theme},
            {Sound::Meadow, -14, meadow},
            {Sound::Embers, -14, embers},
            {Sound::Road, -14, road}};
}

} // namespace cohort::sounds
