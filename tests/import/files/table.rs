// Generated from encoder.onnx with burn-onnx.
pub(crate) const WEIGHTS: &[Weight] = &[
Weight { path: "linear", shape: Some(&[2, 3]), source: Param("/fc/Gemm#1", Copy) },
Weight { path: "column", shape: Some(&[2, 1]), source: Param("floats", Copy) },
Weight { path: "middle", shape: Some(&[1, 2, 3]), source: Param("table", CenterRows) },
Weight { path: "rows", shape: Some(&[3, 2]), source: Param("table", RowsT(0, 2)) },
Weight { path: "sum", shape: Some(&[2]), source: Param("table", BiasSum(0, 2, 4, 6)) },
Weight { path: "steps", shape: Some(&[2]), source: ConstI64(&[3, -1]) },
Weight { path: "zeros", shape: Some(&[2]), source: Zeros },
];
