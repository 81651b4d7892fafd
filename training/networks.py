"""The networks. Each takes 8-bit pictures as OpenCV holds them, and normalises them itself."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from referee.cards import SUITS
from vision.reading import tensors
from vision.tracking import bearings, thumbnail


def _conv(inputs: int, outputs: int, stride: int = 1, dilation: int = 1, kernel: int = 3) -> nn.Sequential:
    padding = dilation * ((kernel - 1) // 2)
    conv = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Finder(nn.Module):
    """Fine layers place the indices; coarse ones see whole cards. Sides must be multiples of 16."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _conv(3, 16, 2), _conv(16, 32, 2), _conv(32, 32), _conv(32, 48, 2), _conv(48, 48)
        )
        self.down = _conv(48, 64, 2)
        self.coarse = nn.ModuleList([_conv(64, 64), _conv(64, 64, dilation=2), _conv(64, 64)])
        self.up = _conv(64, 48, kernel=1)
        self.merge = nn.Sequential(_conv(48, 48), _conv(48, 64, kernel=1))
        self.head = nn.Conv2d(64, tensors.FINDER_CHANNELS, 1)
        with torch.no_grad():
            self.head.weight *= 0.1
            self.head.get_parameter("bias").zero_()[tensors.IS_INDEX] = -4

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures.permute(0, 3, 1, 2).float() / 64 - 2)
        coarse = self.down(fine)
        for layer in self.coarse:
            coarse = coarse + layer(coarse)
        cells: Tensor = self.head(self.merge(fine + functional.interpolate(self.up(coarse), scale_factor=2)))
        return cells


class Arms(nn.Module):
    """Coarse layers see a whole arm, and so the way that it runs. Sides must be multiples of 16."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(7, 16, 2), _conv(16, 32, 2))
        self.middle = nn.Sequential(_conv(32, 48, 2), _conv(48, 48))
        self.down = _conv(48, 64, 2)
        self.coarse = nn.ModuleList([_conv(64, 64), _conv(64, 64, dilation=2), _conv(64, 64)])
        self.to_middle = _conv(64, 48, kernel=1)
        self.to_fine = nn.Sequential(_conv(48, 48), _conv(48, 32, kernel=1))
        self.merge = _conv(32, 24)
        self.head = nn.Conv2d(24, thumbnail.CHANNELS, 1)
        with torch.no_grad():
            self.head.get_parameter("bias").zero_()[thumbnail.TIP] = -4

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures.permute(0, 3, 1, 2).float() / 64 - 2)
        middle = self.middle(fine)
        coarse = self.down(middle)
        for layer in self.coarse:
            coarse = coarse + layer(coarse)
        middle = self.to_fine(middle + functional.interpolate(self.to_middle(coarse), scale_factor=2))
        cells: Tensor = self.head(self.merge(fine + functional.interpolate(middle, scale_factor=2)))
        return cells


class Compass(nn.Module):
    """Sees the surfaces round a card at several moments, and gives a bearing."""

    def __init__(self) -> None:
        super().__init__()
        layers = 3 * len(bearings.MOMENTS) + 2
        self.convs = nn.Sequential(_conv(layers, 32, 2), _conv(32, 32), _conv(32, 48, 2), _conv(48, 48))
        self.dense = nn.Sequential(_conv(48, 64, 2), nn.Flatten(), nn.Dropout(0.1))
        self.head = nn.Linear(64 * 3 * 3, bearings.POINTS)

    def forward(self, patches: Tensor) -> Tensor:
        cells = patches.permute(0, 3, 1, 2).float()
        kinds = [cells[:, :-1] == kind for kind in (thumbnail.ARM, thumbnail.FACE, thumbnail.BACK)]
        layers = torch.cat([*kinds, cells[:, :1] == bearings.OUTSIDE, cells[:, -1:] == 1], 1).float()
        logits: Tensor = self.head(self.dense(self.convs(layers)))
        return logits


class Classifier(nn.Module):
    """Reads one upright crop. Its last head says how the crop should have been placed."""

    def __init__(self, convs: list[nn.Sequential], features: int, heads: tuple[int, ...]) -> None:
        super().__init__()
        self.heads = heads
        self.convs = nn.Sequential(*convs)
        self.dense = nn.Sequential(
            nn.Flatten(),
            nn.Linear(features, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(),
            nn.Dropout(0.1),
        )
        self.head = nn.Linear(160, sum(heads))

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        x = crops.permute(0, 3, 1, 2).float()
        # The brightest patch is the paper: dividing by it takes out the colour of the light.
        x = x / (functional.avg_pool2d(x, 4).amax((2, 3), keepdim=True) + 4)
        x = x - x.mean((1, 2, 3), keepdim=True)
        x = x / ((x * x).mean((1, 2, 3), keepdim=True).sqrt() + 0.02)
        return tuple(self.head(self.dense(self.convs(x))).split(self.heads, 1))


def index_network() -> Classifier:
    convs = [_conv(3, 32, 2, kernel=4), _conv(32, 32), _conv(32, 64, 2), _conv(64, 64), _conv(64, 96, 2)]
    return Classifier([*convs, _conv(96, 64)], 64 * 6 * 4, (len(tensors.GLYPHS), len(SUITS), 4))


def body_network() -> Classifier:
    convs = [_conv(3, 16, 2, kernel=4), _conv(16, 32, 2), _conv(32, 32), _conv(32, 64, 2), _conv(64, 64)]
    heads = len(tensors.KINDS), len(tensors.BODIES), len(SUITS), 8
    return Classifier([*convs, _conv(64, 96, 2), _conv(96, 96)], 96 * 4 * 3, heads)
