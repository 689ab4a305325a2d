-- Types a faulty mod into the open buffer, takes the server's fix, and prints what it saw as JSON.
local function session()
  local line = "units: {scout: {name: 😀, movs: 3}}"
  local client = vim.lsp.start_client({ cmd = { vim.env.RULEPACK, "lsp" }, root_dir = vim.fn.getcwd() })
  vim.lsp.buf_attach_client(0, client)
  vim.api.nvim_buf_set_lines(0, 0, -1, true, { "name: Swift", line })
  assert(vim.wait(20000, function() return #vim.diagnostic.get(0) > 0 end), "no diagnostic came")
  local mark = vim.diagnostic.get(0)[1]
  vim.api.nvim_win_set_cursor(0, { 2, mark.col })

  local function ask(what, params)
    return vim.lsp.buf_request_sync(0, "textDocument/" .. what, params, 20000)[client].result
  end
  vim.lsp.util.apply_workspace_edit(ask("codeAction", vim.lsp.util.make_range_params())[1].edit, "utf-16")
  assert(vim.wait(20000, function() return #vim.diagnostic.get(0) == 0 end), "the diagnostic stayed")
  local here = vim.lsp.util.make_position_params()
  return {
    marked = line:sub(mark.col + 1, mark.end_col),
    mended = vim.fn.getline(2),
    offersCost = vim.tbl_contains(vim.tbl_map(function(item) return item.label end, ask("completion", here).items), "cost"),
    hover = vim.split(ask("hover", here).contents.value, "\n")[1],
  }
end

io.stdout:write(vim.fn.json_encode(select(2, pcall(session))))
vim.cmd("qall!")
