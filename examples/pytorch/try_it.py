"""try_it.py <path of doubling.so>"""

import sys

import torch

torch.ops.load_library(sys.argv[1])
device = "cuda" if torch.cuda.is_available() else "cpu"
print("nvcc, headers and runtime:", torch.ops.doubling.releases())
print(f"On the {device}:", torch.ops.doubling.twice(torch.tensor([1.0, 21.0], device=device)).tolist())
