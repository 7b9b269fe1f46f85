-- TEXT keeps the leading zeros of an account or a phone number.
ALTER TABLE ASSET_DETAIL ADD COLUMN address TEXT;
ALTER TABLE ASSET_DETAIL ADD COLUMN account TEXT;
ALTER TABLE ASSET_DETAIL ADD COLUMN phone TEXT;
ALTER TABLE ASSET_DETAIL ADD COLUMN properties INTEGER;

CREATE TRIGGER ASSET_PROPERTIES_CHANGED AFTER UPDATE OF properties ON ASSET_DETAIL
WHEN OLD.properties IS NOT NEW.properties
BEGIN
  INSERT INTO GRAPH_CHANGE (kind, item_id) VALUES ('A', NEW.asset_id);
END;

-- Search reads addresses, accounts, and the GIS ids among the specs.
CREATE TRIGGER ASSET_TEXT_CHANGED AFTER UPDATE OF address, account, specs ON ASSET_DETAIL
WHEN (OLD.address, OLD.account, OLD.specs) IS NOT (NEW.address, NEW.account, NEW.specs)
BEGIN
  INSERT INTO NAME_CHANGE (kind, item_id) VALUES ('A', NEW.asset_id);
END;

CREATE TRIGGER PIPE_TEXT_CHANGED AFTER UPDATE OF specs ON ASSET_FEEDS
WHEN OLD.specs IS NOT NEW.specs
BEGIN
  INSERT INTO NAME_CHANGE (kind, item_id) VALUES ('P', NEW.pipe_id);
END;
