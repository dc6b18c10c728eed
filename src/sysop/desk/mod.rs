pub fn run(_: &crate::door::Place) -> anyhow::Result<()> {
    Ok(())
}
