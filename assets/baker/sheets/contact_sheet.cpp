#include "assets/baker/sheets/contact_sheet.hpp"

namespace cohort::baker {
namespace {

using sprites::Frame;
using sprites::Image;

constexpr int kSheetWidth = 960;
constexpr int kGap = 8;
constexpr sprites::Rgb kPreviewPlayer{0x30, 0x70, 0xf8};
constexpr std::array<std::uint8_t, 4> kGrass{0x76, 0x8e, 0x44, 0xff};

/// Each facing of a short clip; the frames of a long one, seen from the side.
void add_summary(const ClipPlan& plan, std::vector<Frame>& frames) {
    if (plan.name == "idle" || plan.frames == 1) {
        for (int facing = 0; facing < plan.facings; ++facing) {
            frames.push_back(plan.picture(facing, 0));
        }
        return;
    }
    for (int frame = 0; frame < plan.frames; ++frame) {
        frames.push_back(plan.picture(0, frame));
    }
}

/// Calls `blend` with each pixel of a layer and the pixel of the sheet under it.
void overlay(Image& sheet, const Image& layer, int anchor_x, int anchor_y, const auto& blend) {
    for (int y = 0; y < layer.height; ++y) {
        for (int x = 0; x < layer.width; ++x) {
            const int sheet_x = anchor_x + layer.left + x;
            const int sheet_y = anchor_y + layer.top + y;
            if (sheet_x >= 0 && sheet_x < sheet.width && sheet_y >= 0 && sheet_y < sheet.height) {
                blend(&layer.pixels[layer.offset(x, y)],
                      &sheet.pixels[sheet.offset(sheet_x, sheet_y)]);
            }
        }
    }
}

void draw_frame(Image& sheet, const Frame& frame, int x, int y) {
    overlay(sheet, frame.shadow, x, y, [](const std::uint8_t* shadow, std::uint8_t* under) {
        const auto [red, green, blue] = sprites::kShadowColour;
        for (const int channel : {red, green, blue}) {
            *under = static_cast<std::uint8_t>(*under * mix(1.0, channel / 255.0, *shadow / 255.0));
            ++under;
        }
    });
    overlay(sheet, tinted(frame, kPreviewPlayer), x, y,
            [](const std::uint8_t* body, std::uint8_t* under) {
                for (int i = 0; i < 3; ++i) {
                    under[i] =
                        static_cast<std::uint8_t>(mix<double>(under[i], body[i], body[3] / 255.0));
                }
            });
}

} // namespace

std::vector<Frame> trace_preview(const Models& models, std::string_view request) {
    const std::size_t colon = std::min(request.find(':'), request.size());
    const std::string_view model_name = request.substr(0, colon);
    const std::string_view clip_name = request.substr(std::min(colon + 1, request.size()));
    std::vector<Frame> frames;
    for (const Model& model : models) {
        for (const ClipPlan& plan : model.clips) {
            if (model.name == model_name && clip_name.empty()) {
                add_summary(plan, frames);
            } else if (model_name.empty() && plan.name == clip_name) {
                frames.push_back(plan.picture(0, plan.strike_frame));
            } else if (model.name == model_name && plan.name == clip_name) {
                for (int i = 0; i < plan.facings * plan.frames; ++i) {
                    frames.push_back(plan.picture(i / plan.frames, i % plan.frames));
                }
            }
        }
    }
    return frames;
}

Image contact_sheet(const std::vector<Frame>& frames) {
    Image sheet{.width = kSheetWidth, .channels = 4};
    for (auto first = frames.begin(); first != frames.end();) {
        auto last = first;
        int above = 0;
        int below = 0;
        for (int x = kGap; last != frames.end(); ++last) {
            x += last->body.width + kGap;
            if (x > kSheetWidth && last != first) {
                break;
            }
            above = std::max(above, -last->body.top);
            below = std::max(below, last->body.top + last->body.height);
        }
        const int ground_y = sheet.height + kGap / 2 + above;
        sheet.height += above + below + kGap;
        while (sheet.pixels.size() < sheet.offset(0, sheet.height)) {
            sheet.pixels.insert(sheet.pixels.end(), kGrass.begin(), kGrass.end());
        }
        for (int x = kGap; first != last; ++first) {
            draw_frame(sheet, *first, x - first->body.left, ground_y);
            x += first->body.width + kGap;
        }
    }
    return sheet;
}

} // namespace cohort::baker
