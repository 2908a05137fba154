const HEADER: usize = 20;

/// A `sound` file with its body changed and cut as `data` says, and with its length and checksum made right again.
pub fn applied(sound: &[u8], data: &[u8]) -> Vec<u8> {
    let (&cut, edits) = data.split_first().unwrap_or((&0, &[]));
    let mut body = sound[HEADER..sound.len() - 4].to_vec();
    for &[low, high, byte] in edits.as_chunks().0 {
        let place = usize::from(u16::from_le_bytes([low, high])) % body.len();
        body[place] = byte;
    }
    body.truncate(body.len() - usize::from(cut.saturating_sub(192)));
    let mut file = [&sound[..HEADER - 8], &(body.len() as u64).to_le_bytes(), &body].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}
