"""Writes exports/: one network with random weights, as PyTorch saves it and as each exporter does.

Every matrix that can be is square, so that no shape gives a wrong layout away.
"""

from pathlib import Path

import onnx
import openvino
import torch
from safetensors.torch import save_file
from torch import Tensor, nn

FOLDER = Path(__file__).with_name("exports")


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.square = nn.Linear(4, 4)
        self.norm = nn.LayerNorm(4)
        self.mlp = nn.Sequential(nn.Linear(4, 4), nn.ReLU(), nn.Linear(4, 4, bias=False))

    def forward(self, x: Tensor) -> Tensor:
        return self.mlp(self.norm(self.square(x)))


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.table = nn.Embedding(7, 4)
        self.conv = nn.Conv1d(4, 4, 3)
        self.grouped = nn.Conv1d(4, 4, 3, groups=2)
        self.slopes = nn.PReLU(4)
        self.group_norm = nn.GroupNorm(2, 4)
        self.up = nn.ConvTranspose1d(4, 4, 2, stride=2)
        self.blocks = nn.ModuleList([Block()])
        self.gru = nn.GRU(4, 4, num_layers=2, batch_first=True)
        self.lstm = nn.LSTM(4, 4, batch_first=True)
        self.attention = nn.MultiheadAttention(4, 2, batch_first=True)
        self.mix = nn.Parameter(torch.empty(4, 4))
        self.head = nn.Linear(4, 4)

    def forward(self, ids: Tensor) -> Tensor:
        x = self.grouped(self.conv(self.table(ids).transpose(1, 2)).tanh())
        x = self.blocks[0](self.up(self.group_norm(self.slopes(x))).transpose(1, 2))
        x = self.lstm(self.gru(x)[0])[0]
        x = self.attention(x, x, x, need_weights=False)[0] @ self.mix
        return self.head(x[:, -1])


def drop_stack_traces(file: Path) -> None:
    """They name this machine's folders."""
    model = onnx.load(file)
    for node in model.graph.node:
        for entry in [each for each in node.metadata_props if not each.key.endswith("name_scopes")]:
            node.metadata_props.remove(entry)
    onnx.save(model, file)


torch.manual_seed(0)
FOLDER.mkdir(exist_ok=True)
network = Network().eval()
for parameter in network.parameters():
    parameter.data.uniform_(-1, 1)
inputs = (torch.randint(7, (1, 6)),)
save_file(network.state_dict(), FOLDER / "network.safetensors")
torch.onnx.export(network, inputs, FOLDER / "traced.onnx", dynamo=False)
torch.onnx.export(network, inputs, FOLDER / "exported.onnx", external_data=False)
drop_stack_traces(FOLDER / "exported.onnx")
for name, source in {"from_onnx": FOLDER / "traced.onnx", "from_torch": torch.export.export(network, inputs)}.items():
    openvino.save_model(openvino.convert_model(source), FOLDER / f"{name}.xml", compress_to_fp16=False)
