//! Tables in plain text.

/// Lays out rows under a header. The first column holds names, and is aligned to the left. The
/// others hold numbers, and are aligned to the right.
pub fn plain_table(
    header: &[impl ToString],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let mut table = comfy_table::Table::new();
    table
        .load_style(comfy_table::presets::NOTHING)
        .set_header(header.iter().map(ToString::to_string))
        .add_rows(rows);
    for (position, column) in table.column_iter_mut().enumerate() {
        if position == 0 {
            column.set_padding((0, 1));
        } else {
            column.set_cell_alignment(comfy_table::CellAlignment::Right);
        }
    }
    table.trim_fmt()
}
